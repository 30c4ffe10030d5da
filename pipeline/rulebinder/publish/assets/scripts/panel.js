// The one floating panel: beside its trigger on a wide screen, a bottom sheet on a phone.
"use strict";

{
  const { element } = Rulebinder;
  const MARGIN = 12;
  const closer = element("button", { type: "button", className: "rb-dismiss", ariaLabel: "Close" });
  const content = element("div", { className: "rb-panel-content", tabIndex: 0 });
  const box = element("div", { className: "rb-panel md-typeset", hidden: true }, closer, content);
  box.setAttribute("role", "dialog");
  document.body.append(box);

  const place = (trigger) => {
    const { left, top, bottom } = trigger.getBoundingClientRect();
    const below = innerHeight - bottom;
    const isAbove = below < box.offsetHeight + MARGIN && top > below;
    const x = Math.min(left - 2 * MARGIN, document.body.clientWidth - box.offsetWidth - MARGIN);
    const y = isAbove ? Math.max(top - box.offsetHeight - 6, 0) : bottom + 6;
    box.style.setProperty("--x", `${Math.max(x, MARGIN) + scrollX}px`);
    box.style.setProperty("--y", `${y + scrollY}px`);
  };

  let ticket = 0;
  const panel = {
    box,
    trigger: null,
    /** Opened on purpose, so it stays when the pointer or the focus leaves. */
    isPinned: false,

    /** `build` gives the content, or nothing. Resolves to false when there is none to show. */
    async open(trigger, name, build, { pin = false } = {}) {
      const mine = ++ticket;
      const nodes = await build().catch(() => null);
      if (mine !== ticket || !nodes) return Boolean(nodes);
      const isInside = box.contains(trigger);
      content.replaceChildren(...nodes);
      for (const shown of content.querySelectorAll("[data-record]")) delete shown.dataset.record;
      Object.assign(box, { hidden: false, ariaLabel: name });
      if (!isInside) panel.trigger = trigger;
      panel.isPinned = pin;
      place(panel.trigger);
      content.scrollTop = 0;
      if (pin) content.focus({ preventScroll: true });
      return true;
    },

    close() {
      ticket++;
      if (box.contains(document.activeElement)) panel.trigger?.focus({ preventScroll: true });
      box.hidden = true;
      content.replaceChildren();
      Object.assign(panel, { trigger: null, isPinned: false });
    },
  };

  closer.addEventListener("click", panel.close);
  addEventListener("keydown", (event) => event.key === "Escape" && panel.close());
  addEventListener("hashchange", panel.close);
  addEventListener("popstate", panel.close);
  addEventListener("click", (event) => {
    const isInside = event.composedPath().includes(box);
    if (!event.defaultPrevented && (!isInside || event.target.closest("a"))) panel.close();
  });
  Rulebinder.panel = panel;
}
