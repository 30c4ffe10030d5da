// A hit as a link, with the words that show why it matched. excerpt.py picks the same words.
(function (search) {
  "use strict";

  const { WORD, terms, wordTerms } = search.words;
  const { element } = search;
  const WORDS = 32;
  const LEAD_IN = 6;

  function wantedTerms(hit) {
    const shown = hit.entry.variants.filter(([other]) =>
      terms(other).some((term) => hit.terms.has(term)),
    );
    return new Set([...hit.terms, ...shown.flatMap(([, form]) => terms(form))]);
  }

  // Text nodes and marks: nothing from a source is ever parsed as markup.
  function highlighted(text, wanted) {
    const nodes = [];
    let end = 0;
    for (const word of text.matchAll(WORD)) {
      if (!wordTerms(word[0]).some((term) => wanted.has(term))) continue;
      nodes.push(text.slice(end, word.index), element("mark", {}, word[0]));
      end = word.index + word[0].length;
    }
    return [...nodes, text.slice(end)];
  }

  function excerpt(text, wanted) {
    const words = [...text.matchAll(WORD)];
    const matched = words.map((word) => wordTerms(word[0]).filter((term) => wanted.has(term)));
    const variety = (start) => new Set(matched.slice(start, start + WORDS).flat()).size;
    const starts = matched.flatMap((found, nth) =>
      found.length ? Math.max(0, nth - LEAD_IN) : [],
    );
    const first = starts.reduce(
      (best, start) => (variety(start) > variety(best) ? start : best),
      0,
    );
    const last = first + WORDS < words.length ? words[first + WORDS - 1] : null;
    const shown = text.slice(
      first ? words[first].index : 0,
      last ? last.index + last[0].length : undefined,
    );
    return `${first ? "… " : ""}${shown}${last ? " …" : ""}`;
  }

  search.hitLink = function (hit, attributes) {
    const { entry, shard } = hit;
    const wanted = wantedTerms(hit);
    const isNamed = Boolean(entry.title || entry.number);
    const title = isNamed ? entry.title : entry.trail.split(" › ").pop() || shard.works[entry.work];
    const part = (name, ...content) => element("span", { class: `rb-hit-${name}` }, ...content);
    const place = [shard.works[entry.work], isNamed && entry.trail].filter(Boolean).join(" › ");
    return element(
      "a",
      { class: "rb-hit", href: new URL(entry.url, search.root).href, ...attributes },
      part(
        "head",
        entry.number && part("number", entry.number),
        " ",
        part("title", ...highlighted(title, wanted)),
        " ",
        part("kind", entry.kind),
      ),
      " ",
      part("place", place),
      " ",
      entry.caution && part("caution", entry.caution, " "),
      entry.text && part("excerpt", ...highlighted(excerpt(entry.text, wanted), wanted)),
    );
  };
})(window.RulebinderSearch);
