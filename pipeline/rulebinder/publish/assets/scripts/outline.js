// Shows in the outline where the reader is, and closes the outline once it has been used.
"use strict";

{
  const outline = document.getElementById("_outline");
  const READING_LINE = 110;
  const stops = [...outline.querySelectorAll('ol a[href^="#"]')].map((link) => ({
    link,
    record: document.getElementById(Rulebinder.anchorOf(link.href)),
  }));
  let current;

  /** Bisects, since this runs while scrolling and a booklet has thousands of paragraphs. */
  const lastPassed = () => {
    let [low, high] = [0, stops.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (stops[middle].record.getBoundingClientRect().top <= READING_LINE) low = middle + 1;
      else high = middle;
    }
    return stops[Math.max(low - 1, 0)]?.link;
  };

  const reveal = () => {
    if (!current) return;
    const top = current.getBoundingClientRect().top - outline.getBoundingClientRect().top;
    if (top < 0 || top > outline.clientHeight - 40)
      outline.scrollTop += top - outline.clientHeight / 3;
  };

  const follow = () => {
    const link = lastPassed();
    if (link === current) return;
    current?.removeAttribute("aria-current");
    link?.setAttribute("aria-current", "location");
    current = link;
    reveal();
  };

  addEventListener("scroll", follow, { passive: true });
  outline.addEventListener("toggle", reveal);
  outline.addEventListener("click", (event) => {
    if (event.target.closest("a") && outline.matches(":popover-open")) outline.hidePopover();
  });
  follow();
}
