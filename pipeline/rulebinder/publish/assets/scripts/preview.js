// Hovering, focusing or tapping a reference shows the rule in force. A click follows it.
"use strict";

{
  const { anchorOf, element, fragment, isModified, load, panel } = Rulebinder;
  const REFERENCE = ".rb-ref, .rb-unresolved";
  const HOVER_MS = 200;
  const LEAVE_MS = 300;
  let timer;
  let isTouch = false;

  const urlOf = (href) => new URL(href, location.href);

  /** The record that a URL leads to, on its own, or nothing if the work has no card for it. */
  Rulebinder.card = async (url) => {
    const { title, cards } = await load("cards", url);
    const anchor = anchorOf(url);
    return Object.hasOwn(cards, anchor) ? { title, content: fragment(cards[anchor]) } : null;
  };

  const preview = async (url) => {
    const card = await Rulebinder.card(url);
    if (!card) return [];
    const go = element("a", { href: url, className: "rb-go" }, "Go to it");
    const from = element("p", { className: "rb-panel-foot" }, element("span", {}, card.title), go);
    return [element("div", { className: "rb-book" }, card.content), from];
  };

  const show = (reference, pin) => {
    const hrefs = reference.dataset.candidates?.split(" ") ?? [reference.getAttribute("href")];
    const build = async () => {
      const nodes = (await Promise.all(hrefs.filter(Boolean).map(urlOf).map(preview))).flat();
      const remark = reference.getAttribute("title");
      if (remark) nodes.unshift(element("p", { className: "rb-remark" }, remark));
      return nodes.length ? nodes : null;
    };
    return panel.open(reference, `Preview of ${reference.textContent}`, build, { pin });
  };

  /**
   * A reference in the panel has no preview, and one in a look-up would be a spoiler. This asks the
   * event's path, because the look-up may by now have taken the target out of the page.
   */
  const referenceAt = (event) =>
    event.composedPath().some((node) => node.matches?.(".rb-panel, .rb-lookup"))
      ? null
      : event.target.closest?.(REFERENCE);

  const schedule = (action, delay) => {
    clearTimeout(timer);
    timer = setTimeout(() => panel.isPinned || action(), delay);
  };

  document.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType === "touch";
  });
  document.addEventListener("keydown", () => {
    isTouch = false;
  });
  document.addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    const reference = referenceAt(event);
    if (reference) schedule(() => show(reference, false), HOVER_MS);
    else if (panel.box.contains(event.target)) clearTimeout(timer);
    else if (panel.trigger !== document.activeElement) schedule(panel.close, LEAVE_MS);
  });
  document.addEventListener("focusin", (event) => {
    const reference = referenceAt(event);
    if (panel.isPinned || panel.box.contains(event.target)) return;
    if (reference?.matches(":focus-visible")) show(reference, false);
    else if (panel.trigger) panel.close();
  });
  document.addEventListener("click", async (event) => {
    clearTimeout(timer);
    const reference = referenceAt(event);
    if (!reference || isModified(event)) return;
    const href = reference.getAttribute("href");
    // A second tap follows the reference.
    if (href && (!isTouch || panel.trigger === reference)) return;
    event.preventDefault();
    if (!(await show(reference, true)) && href) location.href = href;
  });
}
