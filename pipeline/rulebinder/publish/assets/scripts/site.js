// Runs first on every page: the theme, loading data, and keeping the site for use offline.
// The scripts are classic ones, because a browser refuses modules on a page opened from a folder.
"use strict";

{
  const root = new URL("../../", document.currentScript.src);
  const html = document.documentElement;
  const requests = new Map();

  window.Rulebinder = {
    root,

    /** An element. Strings among the children become text, never markup. */
    element(tag, properties = {}, ...children) {
      const element = Object.assign(document.createElement(tag), properties);
      element.append(...children);
      return element;
    },

    /** The id that a URL's fragment names. */
    anchorOf(url) {
      const fragment = new URL(url, location.href).hash.slice(1);
      try {
        return decodeURIComponent(fragment);
      } catch {
        return fragment;
      }
    },

    /** The data in `<name>.js` of the work that `url` is a page of. */
    load(name, url = location.href) {
      const source = new URL(`${name}.js`, url).href;
      if (!requests.has(source)) {
        const request = new Promise((resolve, reject) => {
          const script = Rulebinder.element("script", { src: source, deliver: resolve });
          script.onload = script.onerror = () => reject(new Error(`${source} did not load`));
          document.head.append(script);
        });
        request.catch(() => requests.delete(source));
        requests.set(source, request);
      }
      return requests.get(source);
    },

    receive(data) {
      document.currentScript.deliver(data);
    },

    /** HTML that Rulebinder wrote, with all source text already escaped. */
    fragment(markup) {
      return Rulebinder.element("template", { innerHTML: markup }).content;
    },

    /** Whether a click asks for the link itself, in a new tab or window. */
    isModified: (event) => event.ctrlKey || event.metaKey || event.shiftKey || event.altKey,

    /** A browser may forbid storage; the setting then lasts as long as the page. */
    remembered(key, value) {
      try {
        if (value) localStorage.setItem(`rulebinder.${key}`, value);
        return localStorage.getItem(`rulebinder.${key}`);
      } catch {
        return value;
      }
    },
  };

  const switchTheme = () => {
    const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const isDark = html.dataset.theme ? html.dataset.theme === "dark" : prefersDark;
    html.dataset.theme = Rulebinder.remembered("theme", isDark ? "light" : "dark");
  };

  const keepOffline = async () => {
    await navigator.serviceWorker.register(new URL("worker.js", root));
    const game = document.querySelector(".rb-find [name=game]")?.value;
    const isSearching = Boolean(document.getElementById("rb-search"));
    const packs = ["offline.json"];
    if (game && !isSearching) packs.unshift(`games/${encodeURIComponent(game)}/offline.json`);
    navigator.serviceWorker.onmessage = ({ data }) => {
      const kept = data.isWhole ? "This archive is" : packs.length > 1 && "This game is";
      const status = kept ? `${kept} saved for use offline.` : "Open a game to save it offline.";
      document.getElementById("_offline").textContent = status;
    };
    (await navigator.serviceWorker.ready).active.postMessage({ packs });
  };

  html.classList.replace("no-js", "js");
  html.dataset.theme = Rulebinder.remembered("theme") ?? "";
  addEventListener("DOMContentLoaded", () => {
    document.querySelector(".rb-theme").addEventListener("click", switchTheme);
  });
  addEventListener("load", () => {
    // With no service worker the site still works; it only needs its network.
    if (location.protocol !== "file:" && navigator.serviceWorker) keepOffline().catch(() => {});
  });
}
