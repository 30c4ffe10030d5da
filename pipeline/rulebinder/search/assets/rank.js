// Weighs the evidence for each of a game's entries. rank.py weighs it alike in the terminal.
(function (search) {
  "use strict";

  const { hasDigit, phraseOf, tellingTerms, wordTerms } = search.words;
  const PHRASE = 0.5; // a hit's `exact`, below that of any number
  const OWN_WORDS = ["typed", "alias", "kindred"]; // readings as good as the word itself

  const sum = (values) => [...values].reduce((total, value) => total + value, 0);
  const raise = (map, key, value) => map.set(key, Math.max(map.get(key) ?? 0, value));
  const noMatch = () => ({
    strengths: new Map(),
    shares: new Map(),
    terms: new Map(),
    own: new Set(),
    pairs: 0,
  });

  // A vector is written with one character for each coordinate.
  function coordinate(written, nth) {
    const { zero, scale } = search.settings.coordinates;
    return (written.charCodeAt(nth) - zero) / scale;
  }

  class Ranking {
    // `vectors` holds those of the query's terms, where the site has any.
    constructor(query, shard, vectors) {
      const { index } = shard;
      Object.assign(this, { query, shard, matches: new Map() });
      this.wholes = query.words.map((word) => wordTerms(word)[0]);
      this.asked = query.counted.map((nth) => this.wholes[nth]);
      const lacking = search.settings.readings.lacking * index.rarity(1);
      this.rarities = new Map(
        query.counted.map((nth) => [nth, index.find([this.wholes[nth]]).rarity || lacking]),
      );
      const unread = new Set(query.counted.filter((nth) => hasDigit(this.wholes[nth])));
      const isWord = (word) => vectors.has(wordTerms(word)[0]);
      for (const reading of search.readings(query, shard, isWord)) {
        if (this.match(reading) && reading.isGuess) unread.add(reading.first);
      }
      this.matchPairs();
      this.hasAll = (match) => match.own.size === this.rarities.size && match.own.size > 0;
      this.havingAll = [...this.matches.values()].filter(this.hasAll).length;
      // The vector of one word that the game has would only favour the shortest text with it.
      const isPlain = this.asked.length === 1 && index.has(this.asked[0]);
      this.direction = shard.vectors && !isPlain ? this.directionOf(vectors) : null;
      // A vector says nothing of a number or a typo.
      this.legibility = this.direction ? 1 - unread.size / this.rarities.size : 0;
    }

    match({ first, size, terms, kind, isGuess }) {
      const weight = search.settings.readings[kind];
      // A common synonym says less than the rare word that was typed.
      const isSameWord = isGuess || kind === "kindred";
      const found = this.shard.index.find(terms);
      const total = sum(this.rarities.values());
      for (const [word, own] of this.rarities) {
        if (word < first || word >= first + size) continue;
        const share = (weight * (isSameWord ? own : Math.min(own, found.rarity))) / total;
        for (const [nth, strength] of found.strengths) {
          if (!this.matches.has(nth)) this.matches.set(nth, noMatch());
          const match = this.matches.get(nth);
          raise(match.strengths, word, share * strength);
          raise(match.shares, word, share);
          if (OWN_WORDS.includes(kind)) match.own.add(word);
          for (const term of terms) raise(match.terms, term, weight);
        }
      }
      return found.strengths.size > 0;
    }

    matchPairs() {
      const pairs = this.wholes.slice(1).map((term, before) => [this.wholes[before], term]);
      for (const pair of pairs) {
        for (const [nth, strength] of this.shard.index.find(pair).strengths) {
          if (this.matches.has(nth)) this.matches.get(nth).pairs += strength / pairs.length;
        }
      }
    }

    // The sum of the words' vectors, weighted as vectors.py weights an entry's.
    directionOf(vectors) {
      const known = [...this.rarities].filter(([nth]) => vectors.has(this.wholes[nth]));
      if (!known.length) return null;
      const words = known.map(([nth, rarity]) => [vectors.get(this.wholes[nth]), rarity ** 0.5]);
      const total = Array.from(words[0][0], (_, at) =>
        sum(words.map(([written, weight]) => weight * coordinate(written, at))),
      );
      const length = Math.hypot(...total);
      return total.map((value) => value / length);
    }

    similarity(nth) {
      const written = this.shard.vectors[nth];
      return this.direction.reduce(
        (total, value, at) => total + value * coordinate(written, at),
        0,
      );
    }

    hits(kind) {
      const hits = this.shard.entries.flatMap(
        (entry, nth) => ((!kind || entry.kind === kind) && this.hit(entry, nth)) || [],
      );
      const best = hits.reduce((most, hit) => Math.max(most, hit.odds), -Infinity);
      return hits.filter(
        (hit) => hit.exact || hit.hasAll || hit.odds >= best - search.settings.widestGap,
      );
    }

    hit(entry, nth) {
      const { query, shard, legibility } = this;
      const { weight, floor, slope, least } = search.settings.meaning.site;
      const match = this.matches.get(nth) ?? noMatch();
      const ranks = query.keys.map((key) => (Object.hasOwn(entry.keys, key) ? entry.keys[key] : 0));
      const title = match.terms.size ? tellingTerms(entry.title) : [];
      const named = sum(title.map((term) => match.terms.get(term) ?? 0)) / (title.length || 1);
      const similarity = legibility && this.similarity(nth);
      const hasWords = entry.borrowed ? named : match.terms.size;
      const exact = Math.max(0, ...ranks) || (hasWords && this.hasPhrase(entry, match) && PHRASE);
      if (!exact && !hasWords && similarity * legibility < least) return null;
      const words = sum(match.strengths.values());
      const estimate = floor + slope * words;
      const share = sum(match.shares.values());
      const titleSaysIt = (named * share) ** 2;
      const evidence = {
        words,
        sole: this.asked.length > 1 && this.havingAll === 1 && this.hasAll(match),
        pairs: match.pairs,
        title: named,
        topic: titleSaysIt,
        standing: Math.log(entry.weight),
        // A bare heading answers no question, but is the place to start on its subject.
        borrowed:
          entry.borrowed * !this.asked.every((term) => title.includes(term)) * (1 - titleSaysIt),
        optional: entry.optional * !query.words.some((word) => search.optionalWords.has(word)),
      };
      const odds =
        weight * (estimate + legibility * (similarity - estimate)) +
        sum(
          Object.entries(evidence).map(([name, value]) => search.settings.evidence[name] * value),
        );
      const terms = new Set(match.terms.keys());
      return { entry, shard, exact: Number(exact), odds, terms, hasAll: this.hasAll(match) };
    }

    hasPhrase(entry, match) {
      const { phrase } = this.query;
      if (!phrase.split(" ").some((term) => match.terms.has(term))) return false;
      const texts = entry.borrowed ? [entry.title] : [entry.title, entry.text];
      return texts.some((text) => phraseOf(text).includes(phrase));
    }
  }

  const rounded = (odds) => Math.round(odds * 1e6);
  const byRank = (a, b) => b.exact - a.exact || rounded(b.odds) - rounded(a.odds);

  Object.assign(search, { Ranking, byRank });
})(window.RulebinderSearch);
