// A record may stand in several places of its source. CSS marks the first; this marks them all.
"use strict";

{
  const mark = () => {
    const anchor = Rulebinder.anchorOf(location.href);
    for (const place of document.querySelectorAll("[data-place]")) {
      place.classList.toggle("rb-chosen", place.dataset.place === anchor);
    }
  };

  addEventListener("hashchange", mark);
  mark();
}
