// On every page: suggestions under the header's box. The engine loads when the box is first used.
(function () {
  "use strict";

  const ENGINE = [
    "catalogue.js",
    "vendor/minisearch.js",
    "words.js",
    "query.js",
    "rank.js",
    "excerpt.js",
  ];
  const SUGGESTIONS = 6;
  const MOST_BYTES = 3e6; // of shards, to load for mere suggestions
  const folder = new URL(".", document.currentScript.src);
  let engine;

  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  function load(path) {
    return new Promise((resolve, reject) => {
      const script = element("script", { src: new URL(path, folder).href });
      script.async = false;
      script.addEventListener("load", resolve);
      script.addEventListener("error", reject);
      document.head.append(script);
    });
  }

  const search = {
    root: new URL("..", folder),
    shards: new Map(),
    element,
    load,
    ready: () => (engine ??= Promise.all(ENGINE.map(load))),
    addShard: (shard) => search.shards.set(shard.game, shard),
    setCatalogue({ games, settings }) {
      const stopWords = new Set(settings.stopWords.split(" "));
      const numberWords = new Set(settings.numberWords.split(" "));
      Object.assign(search, { games, settings, stopWords, numberWords });
    },
    gamesNamed: (id) => search.games.filter((game) => !id || game.id === id),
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
    await search.ready();
    const games = search.gamesNamed(box.form.elements.game?.value);
    const tooLarge =
      games.length > 1 && games.reduce((bytes, game) => bytes + game.bytes, 0) > MOST_BYTES;
    if (!text.trim() || tooLarge) return show([]);
    for await (const { hits, searched } of search.find(text, games)) {
      if (box.value !== text || document.activeElement !== box) return;
      if (searched === games.length) show(hits.slice(0, SUGGESTIONS).map(option));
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
