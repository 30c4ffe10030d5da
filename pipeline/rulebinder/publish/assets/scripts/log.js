// Filters the provenance log. The filters are kept in the URL, so that a selection can be shared.
"use strict";

{
  const controls = [...document.querySelectorAll(".rb-filters [name]")];
  const entries = [...document.querySelectorAll(".rb-log > li")];

  const matches = (entry, { name, value }) =>
    name === "words"
      ? entry.textContent.toLowerCase().includes(value.trim().toLowerCase())
      : entry.dataset[name] === value;

  const filter = () => {
    const set = controls.filter(({ value }) => value);
    for (const entry of entries) entry.hidden = !set.every((control) => matches(entry, control));
    const shown = entries.filter((entry) => !entry.hidden).length;
    document.getElementById("_count").textContent = `Showing ${shown} of ${entries.length}`;
    return set;
  };

  for (const control of controls) {
    control.value = new URLSearchParams(location.search).get(control.name) ?? "";
    control.addEventListener("input", () => {
      const search = new URLSearchParams(filter().map(({ name, value }) => [name, value]));
      history.replaceState(null, "", Object.assign(new URL(location.href), { search, hash: "" }));
    });
  }
  if (controls.length && location.search) filter();
}
