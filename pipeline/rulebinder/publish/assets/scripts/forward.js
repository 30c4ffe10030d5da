// A permalink into a split work arrives at its contents page, and goes on to the right part.
"use strict";

{
  const forward = () => {
    const link = document.getElementById(Rulebinder.anchorOf(location.href));
    if (!link?.matches(".rb-forwards a")) return;
    location.replace(Object.assign(new URL(link.href), { search: location.search }));
  };

  addEventListener("hashchange", forward);
  forward();
}
