// On every page: suggestions under the header's box. The engine loads when the box is first used.
(function () {
  "use strict";

  const SUGGESTIONS = 6;
  const RETRY_PAUSE = 400; // milliseconds
  const folder = new URL(".", document.currentScript.src);
  const received = new Map();
  const loading = new Map();

  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  function run(path) {
    const src = new URL(path.split("/").map(encodeURIComponent).join("/"), folder).href;
    const script = element("script", { src });
    return new Promise((resolve, reject) => {
      script.addEventListener("load", resolve);
      script.addEventListener("error", reject);
      document.head.append(script);
    }).finally(() => script.remove());
  }

  // A file's data, once `prepare` has had it. A failed fetch is tried again at once, and is then
  // forgotten, so that the next search asks anew.
  function load(path, prepare = (data) => data) {
    if (!loading.has(path)) {
      const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_PAUSE));
      const data = run(path)
        .catch(() => pause().then(() => run(path)))
        .then(() => prepare(received.get(path)))
        .finally(() => received.delete(path));
      data.catch(() => loading.delete(path));
      loading.set(path, data);
    }
    return loading.get(path);
  }

  function takeCatalogue(catalogue) {
    Object.assign(search, catalogue, { synonyms: new Map(catalogue.synonyms) });
    for (const list of ["stopWords", "numberWords", "fillerWords", "optionalWords"]) {
      search[list] = new Set(catalogue.settings[list].split(" "));
    }
  }

  const search = {
    root: new URL("..", folder),
    element,
    load,
    receive: (path, data) => received.set(path, data),
    ready: () => Promise.all([load("catalogue.js", takeCatalogue), load("engine.js")]),
  };
  window.RulebinderSearch = search;

  const box = document.getElementById("rb-query");
  if (!box || document.getElementById("rb-search")) return;

  const list = element("div", {
    id: "rb-suggestions",
    role: "listbox",
    "aria-label": "Suggestions",
    hidden: "",
  });
  let chosen = -1;

  function show(options) {
    list.replaceChildren(...options);
    list.hidden = !options.length;
    box.setAttribute("aria-expanded", String(!list.hidden));
    choose(-1);
  }

  function choose(nth) {
    chosen = nth;
    [...list.children].forEach((option, at) =>
      option.setAttribute("aria-selected", String(at === nth)),
    );
    if (nth < 0) return box.removeAttribute("aria-activedescendant");
    box.setAttribute("aria-activedescendant", list.children[nth].id);
    list.children[nth].scrollIntoView({ block: "nearest" });
  }

  async function suggest() {
    const text = box.value;
    const game = box.form.elements.game?.value;
    try {
      await search.ready();
    } catch {
      return; // the next key tries again
    }
    // In a large archive, each key could load other games.
    if (!text.trim() || (!game && search.directory.length)) return show([]);
    for await (const { hits, isDone } of search.find(text, { game })) {
      if (box.value !== text || document.activeElement !== box) return;
      if (isDone) show(hits.slice(0, SUGGESTIONS).map(option));
    }
  }

  function option(hit, nth) {
    const id = `rb-suggestion-${nth}`;
    return search.hitLink(hit, {
      id,
      role: "option",
      tabindex: "-1",
      "data-suggestion": hit.entry.id,
    });
  }

  function onKey(event) {
    if (list.hidden) return;
    const stops = list.children.length + 1; // the box itself is one
    const step = { ArrowDown: 1, ArrowUp: stops - 1 }[event.key];
    if (step) choose(((chosen + 1 + step) % stops) - 1);
    else if (event.key === "Enter" && chosen >= 0) list.children[chosen].click();
    else if (event.key === "Escape") show([]);
    else return;
    event.preventDefault();
  }

  box.form.append(list);
  const combobox = {
    role: "combobox",
    "aria-autocomplete": "list",
    "aria-controls": list.id,
    autocomplete: "off",
  };
  for (const [name, value] of Object.entries(combobox)) box.setAttribute(name, value);
  show([]);
  box.addEventListener("focus", suggest);
  box.addEventListener("input", suggest);
  box.addEventListener("keydown", onKey);
  box.addEventListener("blur", () => show([]));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the box
  list.addEventListener("click", () => setTimeout(() => box.blur()));
})();
