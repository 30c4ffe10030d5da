// Runs first on every page: the theme, loading data, and keeping the chosen view on links.
// The scripts are classic ones, because a browser refuses modules on a page opened from a folder.
"use strict";

{
  const root = new URL("../../", document.currentScript.src);
  const html = document.documentElement;
  const TEXT_PAGE = /\/(index|part-\d+)\.html$/;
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
    remembered(key, value, storage = "localStorage") {
      try {
        if (value) window[storage].setItem(`rulebinder.${key}`, value);
        return window[storage].getItem(`rulebinder.${key}`);
      } catch {
        return value;
      }
    },

    /** The view that the reader last read in, in this tab. */
    chosenView: (view) => Rulebinder.remembered("view", view, "sessionStorage") ?? "in-force",

    withView(href, view) {
      const url = new URL(href);
      if (view === "in-force") url.searchParams.delete("view");
      else url.searchParams.set("view", view);
      return url;
    },
  };

  const switchTheme = () => {
    const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const isDark = html.dataset.theme ? html.dataset.theme === "dark" : prefersDark;
    html.dataset.theme = Rulebinder.remembered("theme", isDark ? "light" : "dark");
  };

  /** Only a link that is followed carries the view: an address that is typed means what it says. */
  const carryView = ({ target }) => {
    const link = target.closest?.("a[href]:not([href^='#'], [data-view])");
    if (!link?.href.startsWith?.(`${root}works/`) || !TEXT_PAGE.test(link.pathname)) return;
    link.href = Rulebinder.withView(link.href, html.dataset.view ?? Rulebinder.chosenView());
  };

  html.classList.replace("no-js", "js");
  html.dataset.theme = Rulebinder.remembered("theme") ?? "";
  html.dataset.rulings = Rulebinder.remembered("rulings") ?? "on";
  addEventListener("DOMContentLoaded", () => {
    const rulings = document.querySelector(".rb-rulings input") ?? {};
    rulings.checked = html.dataset.rulings === "on";
    rulings.onchange = () => {
      html.dataset.rulings = Rulebinder.remembered("rulings", rulings.checked ? "on" : "off");
    };
    document.querySelector(".rb-theme").addEventListener("click", switchTheme);
  });
  for (const type of ["click", "auxclick", "contextmenu"]) addEventListener(type, carryView, true);
}
