// In a large archive, which games are likeliest to answer. directory.py writes what this reads.
(function (search) {
  "use strict";

  const { hasDigit, stem, tellingTerms, wordTerms } = search.words;
  const MOST_TERMS = 10; // each may cost a file
  const IN_TITLE = 1.5; // where a word in the text is worth 1
  const COMMON = 0.5; // the chance that an entry has a word of which its game is full
  const ENTRIES = 300; // in a usual game
  const COMMON_IN = 100; // of those, for a word of which a game is full
  const NUMBER = 1000; // a rule's number outweighs any words

  // The games that have a term, as lists of a game, whether it is common there, and steps in place.
  async function gamesWith(term) {
    return (await search.tablePart("directory", term)).get(term) ?? [];
  }

  // The games for each of the terms that a word stands for. One that no game has may be two words,
  // or be unfinished or mistyped, or be the player's own word for the thing.
  async function gamesWithWord(word) {
    const [whole, ...parts] = wordTerms(word);
    const exact = await gamesWith(whole);
    if (hasDigit(word)) return [exact];
    if (exact.length || parts.length) return [exact, ...(await Promise.all(parts.map(gamesWith)))];
    const neighbours = await search.tablePart("directory", whole);
    const engine = new window.MiniSearch({ fields: ["id"], tokenize: (term) => [term] });
    engine.addAll([...neighbours.keys()].map((id) => ({ id })));
    const near = engine.search(whole, { prefix: true, fuzzy: search.typosIn(whole) });
    const meant = (search.synonyms.get(whole) ?? []).map((phrase) => phrase.split(" ")[0]);
    const others = [...meant, ...search.mended(word)].slice(0, MOST_TERMS);
    const found = await Promise.all(others.map(gamesWith));
    const guessed = [...near.flatMap(({ id }) => neighbours.get(id)), ...found.flat()];
    const head = (at) => stem(word.slice(0, at));
    const at = [...word].findLastIndex(
      (_, n) => n > 2 && n < word.length - 2 && neighbours.has(head(n)),
    );
    if (guessed.length || at < 0) return [guessed];
    return [neighbours.get(head(at)), await gamesWith(stem(word.slice(at)))];
  }

  // What a term is worth in each game's entries. The place -1 stands for any entry.
  function worth(games, weight) {
    const entries = games.reduce(
      (count, [, isCommon, ...at]) => count + COMMON_IN * isCommon + at.length,
      0,
    );
    const rarity = weight ?? Math.log(1 + (ENTRIES * search.games.length) / (entries || 1));
    const values = new Map();
    for (const [game, isCommon, ...steps] of games) {
      if (!values.has(game)) values.set(game, new Map());
      if (isCommon) values.get(game).set(-1, COMMON * rarity);
      let place = 0;
      for (const step of steps) {
        place += step;
        values.get(game).set(place >> 1, place % 2 ? IN_TITLE * rarity : rarity);
      }
    }
    return values;
  }

  // The games, by the worth of the query's terms in the one entry of each that has most.
  search.likeliestGames = async function (query) {
    const words = query.counted.slice(0, MOST_TERMS).map((nth) => query.words[nth]);
    const joined = words.slice(1).map((word, before) => wordTerms(words[before] + word)[0]);
    const [numbered, single, compound] = await Promise.all([
      Promise.all(query.keys.slice(0, MOST_TERMS).map((key) => gamesWith(`#${key}`))),
      Promise.all(words.map(gamesWithWord)),
      Promise.all(joined.map(gamesWith)),
    ]);
    const terms = [
      ...numbered.map((games) => worth(games, NUMBER)),
      ...[...single.flat(), ...compound].map((games) => worth(games)),
    ];
    const typed = new Set(words.flatMap(wordTerms));
    const scored = search.games.map((game, nth) => {
      const own = terms.flatMap((values) => values.get(nth) ?? []);
      const places = new Set(own.flatMap((values) => [...values.keys()]));
      const total = (at) =>
        own.reduce((sum, values) => sum + (values.get(at) ?? values.get(-1) ?? 0), 0);
      const best = [...places].reduce((most, place) => Math.max(most, total(place)), 0);
      const title = tellingTerms(game.title);
      const named = title.filter((term) => typed.has(term)).length / (title.length || 1);
      return { game, score: best * (1 + named) };
    });
    return scored.sort((a, b) => b.score - a.score).map(({ game }) => game);
  };
})(window.RulebinderSearch);
