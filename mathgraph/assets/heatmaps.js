// Hover, selection, zoom and drill-down, shared by the heatmaps of `templates/heatmaps.html`.
// Places are counted in exercises, and each pair is [down, across].
(function () {
  "use strict";

  const CLICK_ZOOM = 6;
  const SMALLEST_WINDOW = 40;
  const SHORTEST_DRAG_PIXELS = 8;
  const LEVELS = 255;
  const SAVED_SCALE = 2;
  const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
  const indexIn = (edges, value) => clamp(edges.findLastIndex((edge) => edge <= value), 0, edges.length - 2);
  let figure = null; // what the server says of the heatmaps on the page, with their elements
  let cursor = null; // the cell under the pointer or the keyboard
  let drag = null;

  // Places in heatmaps that are about to be replaced would mean something else in the new ones.
  function go(keys) {
    if (!figure.element.closest("[data-awaited]")) window.mathgraph.go(`?${new URLSearchParams(keys)}`);
  }

  // The same boxes in every heatmap. A box is a span down and a span across.
  function paint(layer, boxes) {
    const percent = ({ edges }, at) => 100 * clamp((at - edges[0]) / (edges.at(-1) - edges[0]), 0, 1);
    const rects = boxes.map((box) => {
      const [[top, bottom], [left, right]] = box.map((span, at) => span.map((end) => percent(figure.axes[at], end)));
      if (top === bottom || left === right) return "";
      return `<rect class="${layer}" x="${left}%" y="${top}%" width="${right - left}%" height="${bottom - top}%"/>`;
    });
    for (const map of figure.maps) map.querySelector(`[data-layer=${layer}]`).innerHTML = rects.join("");
  }

  function cross(layer, down, across) {
    const whole = [0, figure.size];
    paint(layer, [down && [down, whole], across && [whole, across]].filter(Boolean));
  }

  function selectCell(...cell) {
    if (figure) cross("selected", ...cell.map((at) => at != null && [at, at + 1]));
  }

  const spansOf = (cell) => cell.map((index, at) => figure.axes[at].edges.slice(index, index + 2));

  function valueAt({ dataset }, [row, column]) {
    const level = atob(dataset.levels).charCodeAt(row * (figure.axes[1].edges.length - 1) + column);
    const value = Number((((level - 0.5) / LEVELS) ** (1 / dataset.power) * dataset.top).toPrecision(2));
    return level === 0 ? "0" : level === LEVELS ? `≥ ${dataset.top}` : `≈ ${value}`;
  }

  function describe(cell) {
    const part = figure.layers.at(-1);
    const [from, to] = spansOf(cell).map(([start, end], at) => {
      const which = figure.axes[at].gists?.[cell[at]] ?? (part ? `${end - start} exercises` : `exercises ${start + 1}–${end}`);
      return part ? `${part.names[indexIn(part.edges, start)]}: ${which}` : which;
    });
    return `From ${from}\nto ${to}`;
  }

  function moveCursor(cell) {
    cursor = cell;
    cross("hovered", ...(cell ? spansOf(cell) : []));
    for (const map of figure.maps) map.querySelector(".value").textContent = cell ? valueAt(map, cell) : "";
    figure.element.querySelector(".readout").textContent = cell ? describe(cell) : "";
  }

  function zoomTo(spans) {
    const edges = spans.flatMap(([start, end]) => [Math.floor(start), Math.floor(end - 1e-9) + 1]);
    go({ zoom: edges.map((edge) => clamp(edge, 0, figure.size)).join("-") });
  }

  // First the chapters that the cell lies in, then its sections, then the cells around it.
  function openCell(cell) {
    const { axes, layers, afresh } = figure;
    if (axes[0].ids) return go({ exercise: axes[0].ids[cell[0]], pair: axes[1].ids[cell[1]], text: "" });
    const middles = spansOf(cell).map(([start, end]) => (start + end) / 2);
    for (const { part, edges, codes } of layers) {
      const [down, across] = middles.map((middle) => indexIn(edges, middle));
      const spans = [down, across].map((at) => edges.slice(at, at + 2));
      if (!spans.some(([start, end], at) => start > axes[at].edges[0] || end < axes[at].edges.at(-1))) continue;
      if (down !== across) return zoomTo(spans);
      return go({ ...Object.fromEntries(new URLSearchParams(afresh)), [part]: codes[down] + 1 });
    }
    zoomTo(axes.map(({ edges }, at) => {
      const half = Math.max(SMALLEST_WINDOW, (edges.at(-1) - edges[0]) / CLICK_ZOOM) / 2;
      return [middles[at] - half, middles[at] + half];
    }));
  }

  function placeOf(event, image) {
    const { top, left, width, height } = image.getBoundingClientRect();
    const shares = [(event.clientY - top) / height, (event.clientX - left) / width];
    return figure.axes.map(({ edges }, at) => edges[0] + clamp(shares[at], 0, 1) * (edges.at(-1) - edges[0]));
  }

  const cellOf = (event, image) => placeOf(event, image).map((place, at) => indexIn(figure.axes[at].edges, place));

  // A drag along one direction only keeps the whole of the other.
  function draggedBox(event, image) {
    const isLong = ["clientY", "clientX"].map((key) => Math.abs(event[key] - drag[key]) >= SHORTEST_DRAG_PIXELS);
    if (!isLong.includes(true)) return null;
    const ends = [placeOf(drag, image), placeOf(event, image)];
    return figure.axes.map(({ edges }, at) => (isLong[at] ? ends.map((end) => end[at]).sort((a, b) => a - b) : [edges[0], edges.at(-1)]));
  }

  function followPointer(image) {
    image.onpointerdown = (event) => {
      if (event.button) return;
      drag = event;
      image.setPointerCapture(event.pointerId);
    };
    image.onpointermove = (event) => {
      const box = drag && draggedBox(event, image);
      paint("dragged", box ? [box] : []);
      moveCursor(box ? null : cellOf(event, image));
    };
    image.onpointerup = (event) => {
      if (!drag) return;
      const box = draggedBox(event, image);
      if (box) zoomTo(box);
      else openCell(cellOf(event, image));
    };
    image.addEventListener("lostpointercapture", () => {
      drag = null;
      paint("dragged", []);
    });
    image.onpointerleave = () => moveCursor(null);
  }

  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (event.key === "Enter" && cursor) openCell(cursor);
    if (!step) return;
    event.preventDefault();
    const moved = ({ edges }, at) => clamp((cursor?.[at] ?? 0) + step[at] * (event.shiftKey ? 10 : 1), 0, edges.length - 2);
    moveCursor(figure.axes.map(moved));
  }

  async function saveAsImage() {
    const svg = figure.element.querySelector("svg");
    const [inner, outer] = [svg, svg.parentElement].map((each) => each.getBoundingClientRect());
    const copy = svg.cloneNode(true);
    copy.querySelectorAll("[data-layer]").forEach((layer) => layer.remove());
    copy.setAttribute("width", inner.width);
    const [width, height] = [outer.width, outer.height].map((side) => side * SAVED_SCALE);
    const markup = `<svg xmlns="${svg.namespaceURI}" width="${width}" height="${height}" style="background: #fff"
      viewBox="${outer.x - inner.x} ${outer.y - inner.y} ${outer.width} ${outer.height}">${new XMLSerializer().serializeToString(copy)}</svg>`;
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(markup)}` });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d").drawImage(image, 0, 0);
    Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: "Heatmaps.png" }).click();
  }

  // Listens in the capture phase, so that the figure is known before others ask to select in it.
  document.addEventListener("mathgraph:drawn", ({ detail: panel }) => {
    if (!panel.matches(".explore-heatmaps")) return;
    const element = panel.querySelector("#heatmaps");
    figure = element && { ...JSON.parse(element.dataset.navigation), element, maps: element.querySelectorAll(".heatmap") };
    cursor = drag = null;
    if (!figure) return;
    element.querySelectorAll(".heatmap > image").forEach(followPointer);
    element.onkeydown = onKey;
    element.onblur = () => moveCursor(null);
    panel.querySelector("[data-save-heatmaps]").onclick = saveAsImage;
  }, { capture: true });

  window.mathgraph = { ...window.mathgraph, selectCell };
})();
