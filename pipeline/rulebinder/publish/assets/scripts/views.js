// The three views. A page holds the text in force; a record that reads otherwise in another view
// has that wording in a <template>, so that find, copy and print see only what is shown.
"use strict";

{
  const { chosenView, withView } = Rulebinder;
  const choices = [...document.querySelectorAll(".rb-views a")];
  const inForce = new Map();

  const viewInUrl = () => {
    const asked = new URLSearchParams(location.search).get("view");
    return choices.some(({ dataset }) => dataset.view === asked) ? asked : "in-force";
  };

  const show = (view) => {
    for (const template of document.querySelectorAll("template[data-view=printed]")) {
      const words = template.parentElement.querySelector(":scope > [data-record]");
      if (!inForce.has(words)) inForce.set(words, [...words.childNodes]);
      const other = template.parentElement.querySelector(`:scope > template[data-view=${view}]`);
      words.replaceChildren(...(other ? [other.content.cloneNode(true)] : inForce.get(words)));
    }
    document.documentElement.dataset.view = view;
    chosenView(view);
    for (const choice of choices) choice.ariaCurrent = choice.dataset.view === view;
  };

  /** Changes the page, and leaves the rule being read where it was on the screen. */
  const steadily = (change) => {
    const records = [...document.querySelectorAll(".rb-record")];
    const reading = scrollY && records.find((each) => each.getBoundingClientRect().bottom > 80);
    const before = reading && reading.getBoundingClientRect().top;
    change();
    if (reading) scrollBy(0, reading.getBoundingClientRect().top - before);
  };

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (choices.includes(link) && !Rulebinder.isModified(event)) {
      event.preventDefault();
      Rulebinder.panel.close();
      history.replaceState(null, "", withView(location.href, link.dataset.view));
      steadily(() => show(link.dataset.view));
    }
  });
  addEventListener("popstate", () => {
    if (viewInUrl() !== document.documentElement.dataset.view) show(viewInUrl());
  });
  addEventListener("pageshow", () => chosenView(viewInUrl()));
  if (viewInUrl() === "in-force") document.documentElement.dataset.view = chosenView("in-force");
  else show(viewInUrl());
}
