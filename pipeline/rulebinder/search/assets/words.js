// Text becomes search terms. words.py does the same in the terminal.
(function (search) {
  "use strict";

  const LETTERS = "[\\p{L}\\p{N}\\u0300-\\u036f]+";
  const WORD = new RegExp(`${LETTERS}(?:(?:[-‐‑–'’]|(?<=[0-9])[./](?=[0-9]))${LETTERS})*`, "gu");
  const SPELT_OUT = {
    ß: "ss",
    æ: "ae",
    œ: "oe",
    ø: "o",
    ł: "l",
    "’": "'",
    "‐": "-",
    "–": "-",
    "⁄": "/",
  };
  const ENDINGS = [
    [/(?<=..)ie[sd]$/u, "y"],
    [/(?<=.[^s])s$|(?<=eau)x$/u, ""],
    [/(?<=...)(?:ing|ed|en)$/u, ""],
    [/(?<=...)e$/u, ""],
    [/(?<=..)([b-df-hj-np-tv-z])\1$/u, "$1"],
  ];

  function remembered(compute) {
    const known = new Map();
    return (key) => {
      if (!known.has(key)) known.set(key, compute(key));
      return known.get(key);
    };
  }

  const hasDigit = (word) => /[0-9]/.test(word);
  const wordsOf = (text) => text.match(WORD) ?? [];

  const fold = remembered((word) =>
    word
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]/g, "")
      .toLowerCase()
      .replace(/[ßæœøł’‐–⁄]/g, (letter) => SPELT_OUT[letter])
      .replace(/^(?:[djlns]|qu)'|'s$|'/g, ""),
  );

  function stem(word) {
    if (hasDigit(word)) return word;
    return ENDINGS.reduce((form, [ending, replacement]) => form.replace(ending, replacement), word);
  }

  // The whole word, then its parts: half-track is halftrack, half and track; K-7 is k7.
  const wordTerms = remembered((word) => {
    const folded = fold(word);
    if (!folded.includes("-") || /^[0-9-]+$/.test(folded)) return folded ? [stem(folded)] : [];
    const whole = stem(folded.replaceAll("-", ""));
    if (/^[a-z]{1,2}-[0-9]+$/.test(folded)) return [whole];
    return [whole, ...folded.split("-").filter(Boolean).map(stem)];
  });

  function termsOf(words) {
    const terms = [];
    for (const word of words) for (const term of wordTerms(word)) terms.push(term);
    return terms;
  }

  const terms = (text) => termsOf(wordsOf(text));
  const isTelling = (word) => !search.stopWords.has(fold(word));
  const tellingTerms = (text) => termsOf(wordsOf(text).filter(isTelling));

  // Every word's term between spaces, so that `includes` finds one phrase in another.
  const phraseOf = (text) =>
    ` ${wordsOf(text)
      .flatMap((word) => wordTerms(word).slice(0, 1))
      .join(" ")} `;

  // The same for 21 and 021, and for (4.5c) and 4.5.C; but 3-1 is not 3.1.
  function numberKey(number) {
    const steps = fold(number).match(/[a-z]+|[0-9]+|(?<=[0-9])[-/](?=[0-9])/g) ?? [];
    return steps.join(".").replace(/^((?:[a-z]+\.)?)0+(?=[0-9])/, "$1");
  }

  search.words = {
    WORD,
    fold,
    hasDigit,
    numberKey,
    phraseOf,
    remembered,
    stem,
    tellingTerms,
    terms,
    wordTerms,
    wordsOf,
  };
})(window.RulebinderSearch);
