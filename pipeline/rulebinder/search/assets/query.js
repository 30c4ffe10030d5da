// What a query asks for, and the other ways to write it. query.py does the same.
(function (search) {
  "use strict";

  const { fold, hasDigit, numberKey, phraseOf, stem, wordTerms, wordsOf } = search.words;
  const MOST_WORDS = 40;
  const LONGEST_WORD = 40;
  const LONGEST_SYNONYM = 3; // words
  const LONGEST_TOPIC = 3; // words: for so few, the rule on the subject beats one that merely has them

  const isNumber = (piece) =>
    hasDigit(piece) || (/^[ivx]+(?:\.[a-z])*\.?$/.test(piece) && piece !== "i");
  const isCount = (piece) => /^[^a-z0-9]*(?:[1-9][0-9]*|0|[ivx]+)[^a-z0-9]*$/.test(piece);

  function parseQuery(text) {
    const pieces = (text.match(/\S+/g) ?? []).slice(0, MOST_WORDS);
    const typed = pieces.map(fold);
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
    const every = kept
      .flatMap((nth) => wordsOf(typed[nth]))
      .map((word) => word.slice(0, LONGEST_WORD))
      .filter((word) => wordTerms(word).length);
    const telling = every.filter((word) => !search.stopWords.has(word));
    const words = (telling.length ? telling : every).slice(0, MOST_WORDS);
    const counted = [...words.keys()].filter((nth) => !search.fillerWords.has(words[nth]));
    const quoted = /["“„«]([^"“”«»]+)["”“»]/.exec(pieces.join(" "));
    const phrase = phraseOf(quoted ? quoted[1] : pieces.join(" "));
    const isPhrase = (phrase.match(/\S+/g) ?? []).length > (quoted ? 0 : LONGEST_TOPIC);
    return {
      words,
      counted: counted.length ? counted : [...words.keys()],
      keys,
      phrase: isPhrase ? phrase : "",
    };
  }

  // One way for an entry to match `size` of the query's words: all its terms, side by side.
  function reading(first, size, terms, kind = "typed", isGuess = false) {
    return { first, size, terms, kind, isGuess };
  }

  // Move and movement, or activate and activation. Stemming them would hide their typos.
  function kindred(term) {
    const endings = search.settings.nounEndings;
    const roots = endings.flatMap((end) => (term.endsWith(end) ? term.slice(0, -end.length) : []));
    return [...roots.filter((root) => root.length > 2).map(stem), ...endings.map((e) => term + e)];
  }

  function* spellings(nth, word) {
    const [whole, ...parts] = wordTerms(word);
    yield reading(nth, 1, [whole]);
    if (parts.length) yield reading(nth, 1, parts);
    if (hasDigit(word)) {
      const split = /^([a-z]{2,})-?([0-9]+)$/.exec(word);
      if (split) yield reading(nth, 1, [stem(split[1]), split[2]], "split");
      return;
    }
    for (const kin of kindred(whole)) yield reading(nth, 1, [kin], "kindred");
    for (let at = 3; at < word.length - 2; at++) {
      yield reading(nth, 1, [stem(word.slice(0, at)), stem(word.slice(at))], "split");
    }
  }

  const typosIn = (term) => (term.length > 6 ? 2 : 1);

  // Two letters swapped count as two edits, and a slip in an ending hides the stem.
  function mended(word) {
    const places = [...Array(word.length - 1).keys()];
    const mend = (at, middle) => stem(word.slice(0, at) + middle + word.slice(at + 2));
    const swapped = places.map((at) => mend(at, word[at + 1] + word[at]));
    return [...swapped, ...places.map((at) => mend(at, word[at]))];
  }

  function* guesses(nth, word, index, isSound, isLast) {
    const [whole] = wordTerms(word);
    if (!isSound || (isLast && word.length > 3)) {
      for (const term of index.startingWith(whole))
        yield reading(nth, 1, [term], "prefix", !isSound);
    }
    if (isSound || word.length <= 3) return;
    for (const term of new Set([...index.near(whole, typosIn(whole)), ...mended(word)])) {
      yield reading(nth, 1, [term], "fuzzy", true);
    }
  }

  // `isWord` tells a word that the game merely lacks from one that is mistyped.
  function* readings({ words, counted }, { index, aliases, english }, isWord) {
    const wholes = words.map((word) => wordTerms(word)[0]);
    const known = english ? search.synonyms : new Map();
    for (const nth of counted) {
      yield* spellings(nth, words[nth]);
      if (hasDigit(words[nth])) continue;
      const isSound = index.has(wholes[nth]) || known.has(wholes[nth]) || isWord(words[nth]);
      yield* guesses(nth, words[nth], index, isSound, nth === words.length - 1);
    }
    for (const [nth, word] of words.entries()) {
      if (nth + 1 < words.length && !hasDigit(word)) {
        yield reading(nth, 2, wordTerms(word + words[nth + 1]).slice(0, 1));
      }
      for (const [typed, meant] of aliases) {
        if (typed.every((term, step) => wholes[nth + step] === term)) {
          yield reading(nth, typed.length, meant, "alias");
        }
      }
      for (let size = 1; size <= Math.min(LONGEST_SYNONYM, words.length - nth); size++) {
        for (const printed of known.get(wholes.slice(nth, nth + size).join(" ")) ?? []) {
          yield reading(nth, size, printed.split(" "), "synonym");
        }
      }
    }
  }

  Object.assign(search, { mended, parseQuery, readings, typosIn });
})(window.RulebinderSearch);
