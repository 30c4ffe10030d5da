// search.html: the results for the header's box, kept in step with the address.
(async function (search) {
  "use strict";

  const { element } = search;
  const PAGE = 30;
  const TYPING_PAUSE = 80; // milliseconds
  const LONG_PAUSE = 500; // the same, where each query may load other games
  const GAMES_NAMED = 3;
  const KINDS = {
    rule: "Rules",
    section: "Sections",
    paragraph: "Paragraphs",
    erratum: "Errata",
    table: "Tables",
    note: "Notes",
    footnote: "Footnotes",
    figure: "Figures",
  };

  const holder = document.getElementById("rb-search");
  const box = document.getElementById("rb-query");
  const asked = new URLSearchParams(location.search);
  const status = element("p", { class: "rb-search-status", role: "status" }, "Searching…");
  const list = element("ol", { class: "rb-search-results" });
  const button = (label) =>
    element("button", { type: "button", class: "rb-search-more", hidden: "" }, label);
  const more = button("Show more");
  const widen = button("Search more games");
  const retry = button("Try again");
  let latest = 0;
  let rounds = 1;
  let found = [];

  box.value = asked.get("q") ?? "";
  holder.replaceChildren(status, retry, widen, list, more);
  let onRetry;
  retry.addEventListener("click", () => onRetry());
  window.addEventListener("online", () => retry.hidden || onRetry());
  while (!(await search.ready().catch(() => null))) {
    status.textContent = "Search could not be loaded. Check the connection.";
    retry.hidden = false;
    await new Promise((resolve) => (onRetry = resolve));
  }
  const game = filter(
    "game",
    "All games",
    search.games.map(({ id, title }) => [id, title]).sort((a, b) => a[1].localeCompare(b[1])),
  );
  const kind = filter("kind", "Everything", Object.entries(KINDS));
  const labels = [element("label", {}, "Game", game), element("label", {}, "Show", kind)];
  holder.prepend(element("div", { class: "rb-search-filters" }, ...labels));

  function filter(name, all, choices) {
    const value = asked.get(name) ?? "";
    const unknown = value && !choices.some(([id]) => id === value) ? [[value, value]] : [];
    const options = [["", all], ...choices, ...unknown].map(([id, title]) =>
      element("option", { value: id }, title),
    );
    const select = element("select", { name }, ...options);
    select.value = value;
    select.addEventListener("change", () => run());
    return select;
  }

  function keepInAddress() {
    const values = Object.entries({ q: box.value, game: game.value, kind: kind.value });
    history.replaceState(null, "", `?${new URLSearchParams(values.filter(([, value]) => value))}`);
  }

  function showResults(count) {
    const focused = document.activeElement.dataset.result;
    const item = (hit) => element("li", {}, search.hitLink(hit, { "data-result": hit.entry.id }));
    list.replaceChildren(...found.slice(0, count).map(item));
    more.hidden = count >= found.length;
    links()
      .find((link) => link.dataset.result === focused)
      ?.focus();
  }

  function summary(text, { missing, left, lacksMeaning }) {
    const count = `${found.length || "No"} ${found.length === 1 ? "result" : "results"} for “${text}”`;
    const total = search.games.length;
    const scope = left ? ` in the likeliest ${total - left} of ${total} games` : "";
    const advice =
      game.value || kind.value ? "Try other words, or clear a filter." : "Try other words.";
    const lost = missing
      .slice(0, GAMES_NAMED)
      .map(({ title }) => title)
      .join(", ");
    const rest = missing.length > GAMES_NAMED ? ` and ${missing.length - GAMES_NAMED} more` : "";
    const sentences = [
      `${count}${scope}.`,
      !found.length && !lost && advice,
      lost && `Not loaded: ${lost}${rest}.`,
      lacksMeaning && "Meanings could not be loaded, so this went by words alone.",
    ];
    return sentences.filter(Boolean).join(" ");
  }

  // In a large archive, `wanted` says how many times the usual share of the games to search.
  async function run(wanted = 1) {
    const turn = ++latest;
    const text = box.value.trim();
    rounds = wanted;
    keepInAddress();
    holder.setAttribute("aria-busy", "true");
    let drawn = performance.now();
    let state = { hits: [], missing: [] };
    const states = text ? search.find(text, { game: game.value, kind: kind.value, rounds }) : [];
    for await (state of states) {
      if (turn !== latest) return;
      if (!state.isDone && performance.now() - drawn > 1000) {
        status.textContent = "Searching…";
        found = state.hits;
        showResults(PAGE);
        drawn = performance.now();
      }
    }
    if (turn !== latest) return;
    found = state.hits;
    showResults(PAGE);
    status.textContent = text
      ? summary(text, state)
      : "Type a question, a few words or a rule’s number in the box above.";
    widen.hidden = !state.left;
    retry.hidden = !state.missing.length && !state.lacksMeaning;
    holder.setAttribute("aria-busy", "false");
  }

  function links() {
    return [...list.querySelectorAll("a")];
  }

  function onKey(event) {
    const stops = [box, ...links()];
    const at = stops.indexOf(event.target);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Escape: at ? 0 : -1 }[event.key];
    if (at < 0 || !stops[next]) return;
    event.preventDefault();
    stops[next].focus();
  }

  let pause;
  box.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(run, game.value || !search.directory.length ? TYPING_PAUSE : LONG_PAUSE);
  });
  box.form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearTimeout(pause);
    run();
  });
  more.addEventListener("click", () => {
    const shown = list.children.length;
    showResults(shown + PAGE);
    links()[shown].focus();
  });
  widen.addEventListener("click", () => run(rounds * 2));
  onRetry = () => run(rounds);
  document.addEventListener("keydown", onKey);
  if (!box.value) box.focus();
  run();
})(window.RulebinderSearch);
