// One game's terms in MiniSearch, which finds and counts them.
(function (search) {
  "use strict";

  const { remembered, tellingTerms, terms } = search.words;
  const LENGTH_EFFECT = 0.75;
  const MOST_ALIKE = 30; // terms for one guess: a single letter starts hundreds

  const fieldsOf = ({ number, title, trail, text, variants }) => ({
    title: `${number} ${title}`,
    trail,
    text,
    variants: variants.map(([other]) => other).join(" "),
  });

  search.Index = class {
    constructor(entries) {
      const { boosts, saturation } = search.settings;
      const fields = entries.map((entry) => Object.entries(fieldsOf(entry)));
      this.size = entries.length;
      this.engine = new window.MiniSearch({
        fields: ["all"],
        tokenize: terms,
        processTerm: (term) => term,
        searchOptions: {
          tokenize: (term) => [term],
          bm25: { k: saturation, b: LENGTH_EFFECT, d: 0 },
        },
      });
      // In one field, so that a word in both the title and the text is not counted twice over.
      const all = (own) => own.map(([name, text]) => `${text} `.repeat(boosts[name])).join("");
      this.engine.addAll(fields.map((own, id) => ({ id, all: all(own) })));
      this.sequences = remembered((nth) =>
        fields[nth].map(([name, text]) => [boosts[name], ` ${tellingTerms(text).join(" ")} `]),
      );
      this.found = remembered((phrase) => this.lookUp(phrase.split(" ")));
    }

    has(term) {
      return this.find([term]).strengths.size > 0;
    }

    startingWith(term) {
      return this.alike(term, { prefix: true });
    }

    near(term, typos) {
      return this.alike(term, { fuzzy: typos });
    }

    alike(term, options) {
      const found = new Set(this.engine.search(term, options).flatMap((hit) => hit.terms));
      found.delete(term);
      return [...found].sort((a, b) => a.length - b.length).slice(0, MOST_ALIKE);
    }

    rarity(matching) {
      return Math.log(1 + (this.size - matching + 0.5) / (matching + 0.5));
    }

    // The entries in which these terms stand side by side, each with a strength from 0 to 1.
    find(phrase) {
      return this.found(phrase.join(" "));
    }

    lookUp(phrase) {
      const strengths = new Map(phrase.length > 1 ? this.together(phrase) : this.alone(phrase[0]));
      return { strengths, rarity: strengths.size && this.rarity(strengths.size) };
    }

    alone(term) {
      const hits = term ? this.engine.search(term) : [];
      const most = this.rarity(hits.length) * (search.settings.saturation + 1);
      return hits.map((hit) => [hit.id, hit.score / most]);
    }

    *together(phrase) {
      const [first, ...rest] = phrase.map((term) => this.find([term]).strengths);
      for (const nth of first.keys()) {
        if (!rest.every((strengths) => strengths.has(nth))) continue;
        let count = 0;
        for (const [boost, sequence] of this.sequences(nth)) {
          count += boost * (sequence.split(` ${phrase.join(" ")} `).length - 1);
        }
        if (count) yield [nth, count / (count + search.settings.saturation)];
      }
    }
  };
})(window.RulebinderSearch);
