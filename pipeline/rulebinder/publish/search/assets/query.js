// What a query asks for, and the other ways to write it. query.py does the same.
(function (search) {
  "use strict";

  const { fold, hasDigit, numberKey, stem, wordTerms, wordsOf } = search.words;
  const MOST_WORDS = 24;
  const LONGEST_WORD = 40;

  const isNumber = (piece) =>
    hasDigit(piece) || (/^[ivx]+(?:\.[a-z])*\.?$/.test(piece) && piece !== "i");
  const isCount = (piece) => /^[^a-z0-9]*(?:[1-9][0-9]*|0|[ivx]+)[^a-z0-9]*$/.test(piece);

  function parseQuery(text) {
    const typed = (text.match(/\S+/g) ?? []).slice(0, MOST_WORDS).map(fold);
    const isCued = (nth) => nth > 0 && search.numberWords.has(typed[nth - 1].replace(/\.+$/, ""));
    const isCue = (nth) => nth + 1 < typed.length && isCued(nth + 1) && isNumber(typed[nth + 1]);
    const kept = [...typed.keys()].filter((nth) => !isCue(nth));
    // Among other words, a plain 3 is more often a turn or a die roll than a rule.
    const keys = kept
      .filter(
        (nth) =>
          kept.length === 1 || (isNumber(typed[nth]) && (isCued(nth) || !isCount(typed[nth]))),
      )
      .map((nth) => numberKey(typed[nth]));
    const words = kept
      .flatMap((nth) => wordsOf(typed[nth]))
      .map((word) => word.slice(0, LONGEST_WORD));
    const telling = words.filter((word) => !search.stopWords.has(word));
    return { words: (telling.length ? telling : words).slice(0, MOST_WORDS), keys };
  }

  // One way for an entry to match `size` of the query's words: all its terms, side by side.
  function reading(first, size, terms, weight = 1, options = {}) {
    return { first, size, terms, weight, options };
  }

  // Move and movement, or activate and activation. Stemming them would hide their typos.
  function kindred(term) {
    const endings = search.settings.nounEndings;
    const roots = endings.flatMap((end) => (term.endsWith(end) ? term.slice(0, -end.length) : []));
    return [...roots.filter((root) => root.length > 2).map(stem), ...endings.map((e) => term + e)];
  }

  function* wordReadings(nth, word, has) {
    const { weights } = search.settings;
    const [whole, ...parts] = wordTerms(word);
    if (parts.length) yield reading(nth, 1, parts);
    if (hasDigit(word)) {
      yield reading(nth, 1, [whole]);
      const split = /^([a-z]{2,})-?([0-9]+)$/.exec(word);
      if (split) yield reading(nth, 1, [stem(split[1]), split[2]], weights.split);
      return;
    }
    const unknown = !has(whole) && word.length > 3;
    const fuzzy = unknown && (whole.length > 6 ? 2 : 1);
    yield reading(nth, 1, [whole], 1, { prefix: word.length > 3 || !has(whole), fuzzy });
    for (const kin of kindred(whole).filter(has)) yield reading(nth, 1, [kin], weights.kindred);
    for (let at = 3; at < word.length - 2; at++) {
      yield reading(nth, 1, [stem(word.slice(0, at)), stem(word.slice(at))], weights.split);
    }
    // Two letters swapped count as two edits, and a slip in an ending hides the stem.
    for (let at = 0; unknown && at < word.length - 1; at++) {
      const [head, tail] = [word.slice(0, at), word.slice(at + 2)];
      for (const mended of [head + word[at + 1] + word[at] + tail, head + word[at] + tail]) {
        yield reading(nth, 1, [stem(mended)], weights.fuzzy);
      }
    }
  }

  function* readings({ words }, has, aliases) {
    for (const [nth, word] of words.entries()) {
      yield* wordReadings(nth, word, has);
      if (nth + 1 < words.length && !hasDigit(word)) {
        yield reading(nth, 2, wordTerms(word + words[nth + 1]).slice(0, 1));
      }
    }
    const wholes = words.map((word) => wordTerms(word)[0]);
    for (const [typed, meant] of aliases) {
      for (const nth of wholes.keys()) {
        if (typed.every((term, step) => wholes[nth + step] === term)) {
          yield reading(nth, typed.length, meant, search.settings.weights.alias);
        }
      }
    }
  }

  Object.assign(search, { parseQuery, readings });
})(window.RulebinderSearch);
