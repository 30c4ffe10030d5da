// Loads what a query needs, and no more, and gathers the hits.
(function (search) {
  "use strict";

  const { wordTerms } = search.words;
  const ENTRY = {
    number: "",
    title: "",
    trail: "",
    text: "",
    borrowed: false,
    variants: [],
    keys: {},
    optional: 0,
    caution: "",
  };

  // The part of a table that has a term, if any part has.
  search.tablePart = function (table, term) {
    const part = search[table].findLast(([first]) => first <= term);
    return part ? search.load(`${table}/${part[1]}.js`, (rows) => new Map(rows)) : new Map();
  };

  function shardOf(game) {
    return search.load(`games/${game.id}.js`, (shard) => {
      const entries = shard.entries.map((entry) => ({ ...ENTRY, ...entry }));
      return { ...shard, entries, index: new search.Index(entries) };
    });
  }

  async function vectorsOf(query) {
    const terms = query.counted.map((nth) => wordTerms(query.words[nth])[0]);
    const parts = await Promise.all(terms.map((term) => search.tablePart("vectors", term)));
    return new Map(terms.map((term, nth) => [term, parts[nth].get(term)]).filter(([, it]) => it));
  }

  // As many of the games as `rounds` searches may load, and at least one more for each.
  function affordable(games, rounds) {
    let bytes = 0;
    return games.filter((game, nth) => {
      bytes += game.bytes;
      return nth < rounds || bytes <= rounds * search.mostBytes;
    });
  }

  async function chosenGames(query, id, rounds) {
    const games = search.games.filter((game) => !id || game.id === id);
    if (id || !search.directory.length) return games;
    // The directory is not saved for offline use, when loading costs nothing anyway.
    const likeliest = await search.likeliestGames(query).catch(() => null);
    return likeliest ? affordable(likeliest, rounds) : games;
  }

  // Yields the hits so far, best first, after each game. `left` counts the games not looked at.
  search.find = async function* (text, { game, kind, rounds = 1 }) {
    const query = search.parseQuery(text);
    const [games, vectors] = await Promise.all([
      chosenGames(query, game, rounds),
      vectorsOf(query).catch(() => null),
    ]);
    const left = game ? 0 : search.games.length - games.length;
    const state = { hits: [], missing: [], left, lacksMeaning: !vectors, isDone: !games.length };
    if (state.isDone) yield state;
    const shards = games.map((each) => shardOf(each).catch(() => null));
    for (const [nth, loading] of shards.entries()) {
      const shard = await loading;
      if (shard) {
        const hits = new search.Ranking(query, shard, vectors ?? new Map()).hits(kind);
        state.hits = state.hits.concat(hits).sort(search.byRank);
      } else state.missing.push(games[nth]);
      yield { ...state, isDone: nth === games.length - 1 };
    }
  };
})(window.RulebinderSearch);
