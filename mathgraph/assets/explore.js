// Explore's selection, reasons and filters. The selection is drawn over the figures, because
// redrawing one takes ten times as long.
(function () {
  "use strict";

  const LONGEST_ADDRESS_TEXT = 7000;

  function showRings(degree, sums = []) {
    const plot = document.querySelector(".explore-degrees .js-plotly-plot");
    if (!plot?._fullLayout) return;
    plot.querySelectorAll(".ring").forEach((ring) => ring.remove());
    sums.forEach((sum, at) => {
      const pixel = (name, value) => {
        const axis = plot._fullLayout[name + (at ? at + 1 : "")];
        return `${axis._offset + axis.l2p(value)}px`;
      };
      const ring = plot.appendChild(Object.assign(document.createElement("div"), { className: "ring" }));
      Object.assign(ring.style, { left: pixel("xaxis", degree), top: pixel("yaxis", sum) });
    });
  }

  function showSelection() {
    const { id, row, column, degree, sums } = JSON.parse(document.querySelector("[data-selection]")?.dataset.selection ?? "{}");
    window.mathgraph.selectCell(row, column);
    showRings(degree, sums);
    document.querySelector(".outline [data-exercise][aria-current]")?.removeAttribute("aria-current");
    const link = id && document.querySelector(`.outline [data-exercise="${CSS.escape(id)}"]`);
    if (link) link.setAttribute("aria-current", "true");
    return link;
  }

  function showReasons(index) {
    for (const mark of document.querySelectorAll(".subject > .exercise-text mark")) {
      mark.classList.toggle("why", mark.classList.contains(`for-${index}`));
    }
  }

  // The filters are drawn once, so that typing is never interrupted; Back must still reset them.
  function showFilters() {
    const keys = window.mathgraph.query();
    for (const field of document.querySelectorAll(".filters :is(select, [type=search])")) {
      const isTyping = field === document.activeElement && field.type === "search" && keys.search;
      if (!isTyping) field.value = keys[field.name] ?? "";
    }
  }

  function reveal(link) {
    const list = link?.closest(".explore-outline");
    if (!list) return;
    const offset = link.getBoundingClientRect().top - list.getBoundingClientRect().top;
    if (offset < 0 || offset > list.clientHeight - 30) list.scrollTop += offset - list.clientHeight / 3;
  }

  document.addEventListener("mathgraph:plot", ({ detail: plot }) => {
    if (!plot.closest(".explore")) return;
    plot.on("plotly_afterplot", showSelection);
    showSelection();
  });
  document.addEventListener("mathgraph:drawn", ({ detail: node }) => {
    if (node.closest(".explore-filters")) showFilters();
    if (node.closest(".explore-detail")) showReasons(0);
    if (node.closest(".explore-heatmaps")) showSelection();
    if (node.closest(".explore-detail, .explore-outline")) reveal(showSelection());
  });
  // A typed problem travels in the address, and servers refuse long ones.
  document.addEventListener("input", ({ target }) => {
    if (!target.matches(".typed textarea")) return;
    const isTooLong = encodeURIComponent(target.value).length > LONGEST_ADDRESS_TEXT;
    target.setCustomValidity(isTooLong ? "This is too long. Paste one problem at a time." : "");
  });
  document.addEventListener("mathgraph:address", showFilters);
  for (const name of ["pointerover", "focusin"]) {
    document.addEventListener(name, ({ target }) => {
      const row = target.closest?.("[data-neighbor]");
      if (row) showReasons(row.dataset.index);
    });
  }
})();
