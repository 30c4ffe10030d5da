// Has the service worker save games, and shows which are saved. A page marks the places for that:
// `[data-save=<game>]` for one game's button, and `#_saved` for the list of them all.
"use strict";

{
  const { element, root } = Rulebinder;
  const places = [...document.querySelectorAll("[data-save]")];
  const footer = document.getElementById("_offline");
  const asked = new Set();
  const failed = new Set();
  let saved = new Map();

  const folderOf = (game) => `games/${encodeURIComponent(game)}/`;

  const drawGame = (place) => {
    const game = place.dataset.save;
    const [button, status] = place.children;
    const state = saved.has(game) ? "saved" : asked.has(game) ? "saving" : "unsaved";
    const failure = failed.has(game) ? "Not saved. Check the connection and the free space." : "";
    status.textContent = { saved: "Saved for use offline", saving: "Saving…" }[state] ?? failure;
    button.hidden = state !== "unsaved";
    place.dataset.state = state;
  };

  const drawList = (list) => {
    const item = ([game, title]) =>
      element("li", {}, element("a", { href: `${root}${folderOf(game)}index.html` }, title));
    list.hidden = !saved.size;
    list.querySelector("ul").replaceChildren(...[...saved].map(item));
  };

  const draw = () => {
    places.forEach(drawGame);
    document.querySelectorAll("#_saved").forEach(drawList);
  };

  /** The worker answers at once with what it has, and again as each game is saved. */
  const save = async (game) => {
    asked.add(game);
    failed.delete(game);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => {
      saved = new Map(data.saved);
      if (data.isDone) {
        asked.delete(game);
        if (!saved.has(game)) failed.add(game);
        const what = data.isWhole ? "This archive is" : saved.has(game) && "This game is";
        footer.textContent = what ? `${what} saved for use offline.` : "";
      }
      draw();
    };
    // The theme's stylesheets are in no pack, because only the site's builder knows their names.
    const styles = [...document.querySelectorAll("link[rel=stylesheet]")].map(({ href }) => href);
    const pack = game && `${folderOf(game)}offline.json`;
    (await navigator.serviceWorker.ready).active.postMessage({ pack, styles }, [port2]);
  };

  const start = async () => {
    await navigator.serviceWorker.register(new URL("worker.js", root));
    for (const place of places) {
      place.firstElementChild.addEventListener("click", () => save(place.dataset.save));
    }
    const own = document.querySelector(".rb-masthead [data-save]")?.dataset.save;
    addEventListener("online", () => save(own));
    await save(own);
  };

  // A folder needs no saving. With no service worker the site still works, but needs its network.
  if (location.protocol !== "file:" && navigator.serviceWorker) {
    document.documentElement.classList.add("rb-can-save");
    const giveUp = () => document.documentElement.classList.remove("rb-can-save");
    addEventListener("load", () => start().catch(giveUp));
  }
  if (document.getElementById("_saved")) {
    // This page stands at the address of one that could not be fetched, and has a <base>.
    const retry = () => location.reload();
    document.getElementById("_retry").addEventListener("click", retry);
    document.querySelector(".rb-skip").href = `${location.href.split("#")[0]}#__skip`;
    addEventListener("online", retry);
  }
}
