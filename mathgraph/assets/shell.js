// Keeps the address and the panels in step. `dashboard/page.py` lists the markup it answers to.
(function () {
  "use strict";

  const TYPING_PAUSE_MS = 180;
  const POLL_PAUSE_MS = 50;
  const asked = new WeakMap(); // panel -> the part of the address it was last asked to draw
  let openPath = null;
  let serial = 0;
  let lastFocus = null;

  const setData = (id, data) => window.dash_clientside.set_props(id, { data });
  const query = () => Object.fromEntries(new URLSearchParams(location.search));
  const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

  function queryOf(panel) {
    const keys = ["curriculum", ...panel.dataset.keys.split(" ")];
    const concerns = ([key]) => keys.includes("*") || keys.includes(key.split(".")[0]);
    const extra = keys.includes("path") ? { path: location.pathname } : {};
    return Object.fromEntries(Object.entries({ ...query(), ...extra }).filter(concerns).sort());
  }

  function draw(panel, job) {
    const name = panel.dataset.panel;
    const request = { panel: name, query: queryOf(panel), serial: ++serial, ...job };
    asked.set(panel, JSON.stringify(request.query));
    Object.assign(panel.dataset, { serial: request.serial, path: location.pathname });
    panel.toggleAttribute("data-awaited", true);
    setData({ part: "request", panel: name }, request);
  }

  function follow(everything) {
    if (openPath !== location.pathname) {
      openPath = location.pathname;
      setData("path", openPath);
      window.scrollTo(0, 0);
      return draw(document.querySelector("header .panel"));
    }
    const panels = [...document.querySelectorAll("[data-panel]")];
    if (everything) panels.forEach((panel) => asked.delete(panel));
    const stale = panels.filter((panel) => asked.get(panel) !== JSON.stringify(queryOf(panel)));
    for (const panel of stale) {
      asked.delete(panel);
      panel.toggleAttribute("data-awaited", true);
    }
    const isUrgent = ({ dataset }) => dataset.canWait === "false" || dataset.urgentKeys.split(" ").some((key) => key in query());
    // The server answers in turn, so what is at the side goes last.
    const isAside = (panel) => panel.closest("aside") !== null;
    stale.filter(isUrgent).sort((a, b) => isAside(a) - isAside(b)).forEach((panel) => draw(panel));
    const isInFlight = (panel) => asked.has(panel) && panel.hasAttribute("data-awaited");
    const next = stale.find((panel) => !isUrgent(panel));
    if (next && !panels.some(isInFlight)) draw(next);
  }

  function resolve(address) {
    if (!address.startsWith("?")) return address;
    const merged = new URLSearchParams(location.search);
    for (const [key, value] of new URLSearchParams(address)) {
      if (value) merged.set(key, value);
      else merged.delete(key);
    }
    return location.pathname + (merged.size ? `?${merged}` : "");
  }

  function go(address, { replace = false, everything = false } = {}) {
    const target = resolve(address);
    if (target !== location.pathname + location.search) {
      history[replace ? "replaceState" : "pushState"](null, "", target);
    }
    follow(everything);
    announce("mathgraph:address");
  }

  // The page without its keys first; failing that, the home page of the served curriculum.
  function startOver() {
    const { curriculum, ...others } = query();
    const bare = location.pathname + (curriculum ? `?${new URLSearchParams({ curriculum })}` : "");
    go(Object.keys(others).length ? bare : "/", { everything: true });
  }

  function toast(message, isError) {
    const box = document.getElementById("toast");
    const note = Object.assign(document.createElement("p"), { textContent: message });
    note.className = isError ? "problem" : "";
    note.onclick = () => note.remove();
    box.replaceChildren(note);
    setTimeout(() => note.remove(), isError ? 20000 : 6000);
  }

  function settle({ message, address, error }) {
    document.querySelectorAll("form[data-awaited]").forEach((form) => form.removeAttribute("data-awaited"));
    if (error) return toast(error, true);
    if (message) toast(message);
    go(address || "?", { everything: true });
  }

  // Drawing a panel again replaces the focused control, so focus goes to its successor.
  function restoreFocus(panel) {
    if (lastFocus?.panel !== panel || document.activeElement !== document.body) return;
    const { tagName, id, name, text, caret } = lastFocus;
    const isSame = (each) => (id ? each.id === id : name ? each.name === name : each.textContent === text);
    const successor = [...panel.querySelectorAll(tagName)].find(isSame);
    const target = successor ?? panel.querySelector("[data-focus], a[href], button");
    target?.focus({ preventScroll: true });
    if (successor && caret != null) successor.setSelectionRange?.(caret, caret);
  }

  function rememberFocus({ target }) {
    const { tagName, id, name, textContent: text, selectionStart: caret } = target;
    lastFocus = { panel: target.closest?.("[data-panel]"), tagName, id, name, text, caret };
  }

  function drawn(panel, answered) {
    if (!panel) return setTimeout(follow); // A page's empty panels have just been laid out.
    if (answered !== panel.dataset.serial || panel.dataset.path !== location.pathname) return;
    const job = panel.querySelector("[data-job]")?.dataset.job;
    if (job) return poll(panel, job);
    panel.removeAttribute("data-awaited");
    restoreFocus(panel);
    const current = panel.querySelector("nav [aria-current=page]");
    if (current) document.title = `${current.textContent} · Mathgraph`;
    announce("mathgraph:drawn", panel);
    // A panel may complete the address, as an exercise does with its chapter and section.
    const completion = panel.querySelector("[data-address]")?.dataset.address;
    if (completion) {
      history.replaceState(null, "", resolve(completion));
      asked.set(panel, JSON.stringify(queryOf(panel)));
    }
    requestAnimationFrame(() => setTimeout(follow));
  }

  function poll(panel, job) {
    const latest = panel.dataset.serial;
    const isStillWanted = () => panel.isConnected && panel.dataset.serial === latest;
    setTimeout(() => isStillWanted() && draw(panel, { job }), POLL_PAUSE_MS);
  }

  function Fragment({ markup }) {
    const node = React.useRef(null);
    React.useLayoutEffect(() => {
      node.current.innerHTML = markup;
    }, [markup]);
    return React.createElement("div", { ref: node, className: "fragment" });
  }

  // Comes last in each answer, and so tells when the answer is on the page.
  function Receipt({ answers }) {
    const node = React.useRef(null);
    React.useLayoutEffect(() => void drawn(node.current.closest("[data-panel]"), answers), [answers]);
    return React.createElement("span", { ref: node, hidden: true });
  }

  function fieldsOf(form, submitter) {
    const fields = {};
    for (const box of form.querySelectorAll("input[type=checkbox][name]")) fields[box.name] = "";
    const data = new FormData(form, submitter);
    for (const key of data.keys()) fields[key] = data.getAll(key).join("\n");
    return fields;
  }

  function upload(form) {
    const request = new XMLHttpRequest();
    const bar = form.querySelector("progress") ?? form.appendChild(document.createElement("progress"));
    bar.hidden = false;
    bar.setAttribute("aria-label", "Upload");
    request.open("POST", form.dataset.upload + (form.dataset.upload.includes("?") ? "" : location.search));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
    request.upload.onload = () => bar.removeAttribute("value");
    request.onabort = () => toast("Upload cancelled.");
    form.onreset = () => request.abort();
    request.onloadend = () => {
      bar.hidden = true;
      form.onreset = null;
      form.reset();
    };
    request.onload = request.onerror = () => {
      settle(request.response ?? { error: "The upload did not arrive. Is the file very large?" });
    };
    request.send(new FormData(form));
  }

  document.addEventListener("click", (event) => {
    if (event.defaultPrevented || event.button || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const panel = event.target.closest("[data-panel]");
    if (event.target.closest("[data-retry]")) return panel ? draw(panel) : location.reload();
    if (event.target.closest("[data-start-over]")) return startOver();
    if (event.target.closest("[data-cancel]")) {
      return draw(panel, { job: panel.querySelector("[data-job]").dataset.job, cancel: true });
    }
    if (event.target.closest("[data-print]")) return window.print();
    const control = event.target.closest("a[href], button, summary, input, select, label, [data-href]");
    const address = control?.getAttribute("href") ?? control?.dataset.href;
    if (!/^[?/]/.test(address ?? "") || control.matches("[download], [target]")) return;
    if (!control.href && !getSelection().isCollapsed) return; // The user is selecting its text.
    event.preventDefault();
    go(address);
  });

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.matches("[data-view], [data-action], [data-upload]")) return;
    event.preventDefault();
    if (form.hasAttribute("data-awaited")) return; // A double click must not act twice.
    if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
    if (form.dataset.upload) return upload(form);
    const fields = fieldsOf(form, event.submitter);
    if (!form.dataset.action) return go(`?${new URLSearchParams(fields)}`);
    const page = document.querySelector("main .page").classList[1];
    const name = form.dataset.action.includes(".") ? form.dataset.action : `${page}.${form.dataset.action}`;
    form.toggleAttribute("data-awaited", true);
    setData("action", { name, form: fields, query: query(), serial: ++serial });
  });

  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-curriculum]")) {
      const search = new URLSearchParams({ curriculum: target.value });
      go(location.pathname + (target.value ? `?${search}` : ""));
    } else if (target.matches("form[data-view] :is(select, [type=checkbox], [type=radio], [type=range], [type=number])")) {
      target.form.requestSubmit();
    }
  });

  let typing;
  document.addEventListener("input", (event) => {
    rememberFocus(event);
    const { form, name } = event.target;
    if (!event.target.matches("form[data-view] [type=search]")) return;
    clearTimeout(typing);
    const search = () => go(`?${new URLSearchParams(fieldsOf(form))}`, { replace: name in query() });
    typing = setTimeout(search, TYPING_PAUSE_MS);
  });

  // Dash tells only the console when one of its requests fails.
  const plainFetch = window.fetch;
  window.fetch = (...request) => {
    const answer = plainFetch(...request);
    const complain = () => settle({ error: "The server did not answer. Reload the page to try again." });
    // Once signed out, reloading leads to the sign-in page.
    answer.then(({ ok, status }) => ok || (status === 401 ? location.reload() : complain()), complain);
    return answer;
  };

  document.addEventListener("focusin", rememberFocus);
  window.addEventListener("popstate", () => go(location.pathname + location.search));
  window.mathgraph = { ...window.mathgraph, Fragment, Receipt, go, settle, query };
})();
