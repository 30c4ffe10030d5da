// The source page: marks the chosen record, and zooms a page.
"use strict";

{
  // A record may stand in several places of its source. CSS marks the first; this marks them all.
  const mark = () => {
    const anchor = Rulebinder.anchorOf(location.href);
    for (const place of document.querySelectorAll("[data-place]")) {
      place.classList.toggle("rb-chosen", place.dataset.place === anchor);
    }
  };

  addEventListener("hashchange", mark);
  mark();

  const ZOOMS = [1, 2, 3];
  for (const button of document.querySelectorAll(".rb-zoom")) {
    const pan = button.closest("figure").querySelector(".rb-pan");
    let step = 0;
    button.addEventListener("click", () => {
      step = (step + 1) % ZOOMS.length;
      pan.style.setProperty("--rb-zoom", ZOOMS[step]);
      button.textContent = step === ZOOMS.length - 1 ? "Fit the page" : "Zoom in";
      pan.querySelector(".rb-chosen")?.scrollIntoView({ block: "nearest", inline: "center" });
    });
  }
}
