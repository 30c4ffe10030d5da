// search.html: the results for the header's box, kept in step with the address.
(async function (search) {
  "use strict";

  const { element } = search;
  const PAGE = 30;
  const TYPING_PAUSE = 80; // milliseconds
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
  const more = element(
    "button",
    { type: "button", class: "rb-search-more", hidden: "" },
    "Show more",
  );
  let latest = 0;
  let found = [];

  box.value = asked.get("q") ?? "";
  holder.replaceChildren(status, list, more);
  try {
    await search.ready();
  } catch {
    status.textContent = "Search could not be loaded. Check the connection, then reload the page.";
    return;
  }
  const game = filter(
    "game",
    "All games",
    search.games.map(({ id, title }) => [id, title]),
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
    select.addEventListener("change", run);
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

  function summary(text, missing) {
    const count = `${found.length || "No"} ${found.length === 1 ? "result" : "results"} for “${text}”.`;
    const advice =
      game.value || kind.value ? " Try fewer words, or clear a filter." : " Try fewer words.";
    const lost = missing.length
      ? ` Not loaded: ${missing.map(({ title }) => title).join(", ")}.`
      : "";
    return count + (found.length ? "" : advice) + lost;
  }

  async function run() {
    const turn = ++latest;
    const text = box.value.trim();
    const games = text ? search.gamesNamed(game.value) : [];
    keepInAddress();
    holder.setAttribute("aria-busy", "true");
    let drawn = performance.now();
    let lost = [];
    found = [];
    for await (const { hits, missing, searched } of search.find(text, games)) {
      if (turn !== latest) return;
      found = hits.filter((hit) => !kind.value || hit.entry.kind === kind.value);
      lost = missing;
      if (searched < games.length && performance.now() - drawn > 1000) {
        status.textContent = `Searched ${searched} of ${games.length} games…`;
        showResults(PAGE);
        drawn = performance.now();
      }
    }
    showResults(PAGE);
    status.textContent = text
      ? summary(text, lost)
      : "Type a rule’s number, or a few words, in the box above.";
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
    pause = setTimeout(run, TYPING_PAUSE);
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
  document.addEventListener("keydown", onKey);
  if (!box.value) box.focus();
  run();
})(window.RulebinderSearch);
