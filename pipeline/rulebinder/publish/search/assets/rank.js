// Ranks one game's entries for a query. rank.py does the same in the terminal.
(function (search) {
  "use strict";

  const { remembered, tellingTerms, terms, wordTerms } = search.words;

  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const union = (matches) => new Set(matches.flatMap((match) => [...match.terms]));
  const isSame = (left, right) =>
    left.size === right.size && [...left].every((term) => right.has(term));

  function buildIndex(entries) {
    const { boosts, weights } = search.settings;
    const index = new window.MiniSearch({
      fields: Object.keys(boosts),
      tokenize: terms,
      processTerm: (term) => term,
      searchOptions: { boost: boosts, weights, tokenize: (term) => [term] },
    });
    index.addAll(
      entries.map((entry, id) => ({
        ...entry,
        id,
        variants: entry.variants.map(([other]) => other).join(" "),
      })),
    );
    return index;
  }

  class Ranker {
    constructor(shard) {
      this.shard = shard;
      this.index = buildIndex(shard.entries);
      this.has = remembered((term) => this.index.search(term).length > 0);
      this.sequence = remembered((nth) => {
        const { number, title, text } = shard.entries[nth];
        return ` ${tellingTerms(`${number} ${title} ${text}`).join(" ")} `;
      });
    }

    // Entries with the query's number, or with at least half of its words.
    hits(query) {
      const best = this.bestMatches(query);
      // A guess in a game that lacks the word must not outrank the word in another game.
      const hasAll = query.words.every((word) => this.has(wordTerms(word)[0]));
      const trust = hasAll ? 1 : search.settings.weights.lacking;
      return this.shard.entries.flatMap((entry, nth) => {
        const exact = Math.max(
          0,
          ...query.keys.map((key) => (Object.hasOwn(entry.keys, key) ? entry.keys[key] : 0)),
        );
        const matches = (best.get(nth) ?? []).filter(Boolean);
        const share = matches.length / Math.max(1, query.words.length);
        if (!exact && share < 0.5) return [];
        const matched = union(matches);
        const isItsOwn = !entry.borrowed || terms(entry.title).some((term) => matched.has(term));
        if (!exact && !isItsOwn) return [];
        const score = sum(matches.map((match) => match.score)) * share ** 3 * entry.weight * trust;
        return {
          entry,
          exact,
          score: score * this.bonus(nth, matches, matched, share),
          terms: matched,
          shard: this.shard,
        };
      });
    }

    // For each entry, its best match with each of the query's words.
    bestMatches(query) {
      const best = new Map();
      for (const reading of search.readings(query, this.has, this.shard.aliases)) {
        for (const [nth, match] of this.matches(reading)) {
          if (!best.has(nth)) best.set(nth, []);
          for (let word = reading.first; word < reading.first + reading.size; word++) {
            const earlier = best.get(nth)[word] ?? match;
            best.get(nth)[word] = {
              score: Math.max(earlier.score, match.score),
              terms: union([earlier, match]),
            };
          }
        }
      }
      return best;
    }

    *matches({ terms: wanted, weight, options }) {
      if (!wanted.length || (wanted.length > 1 && !wanted.every(this.has))) return;
      const found = wanted.map(
        (term) => new Map(this.index.search(term, options).map((hit) => [hit.id, hit])),
      );
      const phrase = ` ${wanted.join(" ")} `;
      for (const nth of found[0].keys()) {
        const each = found.map((hits) => hits.get(nth));
        if (each.length === 1 || (each.every(Boolean) && this.sequence(nth).includes(phrase))) {
          yield [
            nth,
            {
              score: (weight * sum(each.map((hit) => hit.score))) / each.length,
              terms: union(each),
            },
          ];
        }
      }
    }

    // For words that stand together, and for a title that says little else.
    bonus(nth, matches, matched, share) {
      const follows = (left, right) =>
        isSame(left, right) ||
        [...left].some((a) => [...right].some((b) => this.sequence(nth).includes(` ${a} ${b} `)));
      const together = matches
        .slice(1)
        .filter((match, before) => follows(matches[before].terms, match.terms));
      const title = tellingTerms(this.shard.entries[nth].title);
      const covered = title.filter((term) => matched.has(term)).length / Math.max(1, title.length);
      const phrase = together.length / Math.max(1, matches.length - 1);
      const { bonuses } = search.settings;
      return 1 + bonuses.phrase * phrase + bonuses.title * (covered * share) ** 2;
    }
  }

  const rankerOf = remembered(async (game) => {
    await search.load(`games/${encodeURIComponent(game)}.js`);
    return new Ranker(search.shards.get(game));
  });

  const rounded = (score) => Math.round(score * 1e6);
  const byRank = (a, b) => b.exact - a.exact || rounded(b.score) - rounded(a.score);

  // Yields the hits so far, best first, after each game: a large archive answers before it is all read.
  search.find = async function* (text, games) {
    const query = search.parseQuery(text);
    const missing = [];
    let hits = [];
    for (const [nth, game] of games.entries()) {
      const ranker = await rankerOf(game.id).catch(() => null);
      if (ranker) hits = hits.concat(ranker.hits(query)).sort(byRank);
      else missing.push(game);
      yield { hits, missing, searched: nth + 1 };
    }
  };
})(window.RulebinderSearch);
