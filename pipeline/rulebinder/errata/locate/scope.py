"""The part of a book in which an entry's instructions are placed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rulebinder.errata.locate.rulebook import Rulebook
from rulebinder.errata.locate.splices import BODY, TITLE, TextRange, View, cells
from rulebinder.errata.locate.text_units import labelled, sentence_around, units
from rulebinder.errata.reasons import Reason, UnplacedError
from rulebinder.errata.vocabulary import first_name, lines_of, phrase, says, stems_of
from rulebinder.model.record import Record
from rulebinder.text.words import NEGATIONS, SMALL, forms, stem, stems, value_of, words_in

_CLAUSE_END = re.compile(rf"[,;:()]\s?|\s{phrase('cue.and')}\s|\sor\s|\swhile\s")
_REFERS_BACK = re.compile(
    r"(?i)(?:\w+,?\s){0,3}?(?:it|its|he|his|she|they|their|this|these|such|that)\b"
)
_LIMITING = re.compile(
    r"(?i)\b(?:for|at|in|during|when|while|against|with|without|under|on|after|before|until)\s(?:\w+\s){0,2}$"
    r"|\b(?:if|unless|when|whenever|provided|except)\s[^,;.]*$"
)
_QUALIFIES = re.compile(r"(?i)\s(?:units?|hex(?:es)?|players?)\b")
_LEAD = 0.5  # by which one place must beat the next: a word that two sentences have
_ROOT = 6  # letters that show one word to be made from another, as priesthood is from priest
_NEAR = 2  # words


@dataclass(frozen=True)
class Scope:
    book: Rulebook
    record: Record
    view: View
    only: TextRange | None = None  # a part of the record that the entry names
    heading: TextRange | None = None  # the same with its run-in heading
    named: frozenset[str] = frozenset()  # the words that named it

    @cached_property
    def family(self) -> list[Record]:
        return [self.record] if self.only else self.book.family(self.record)

    @property
    def body(self) -> TextRange:
        return self.only or TextRange.of(self.record, BODY, self.view)

    @property
    def has_sub_rules(self) -> bool:
        return any(record.kind in ("rule", "section") for record in self.family[1:])

    def texts(self) -> list[TextRange]:
        below = [TextRange.of(record, BODY, self.view) for record in self.family[1:]]
        return [passage for passage in (self.body, *below) if passage.text]

    def cells(self) -> list[TextRange]:
        return [TextRange.of(r, slot, self.view) for r in self.family for slot in cells(r)]

    def rings(self) -> list[list[TextRange]]:
        """Where quoted words are looked for, nearest first."""
        return [
            [self.body],
            [each for each in self.texts() if each.record is not self.record],
            self.cells(),
            [] if self.only else [TextRange.of(self.record, TITLE, self.view)],
        ]

    def sentences(self) -> list[TextRange]:
        return [sentence for text in self.texts() for sentence in units(text, "sentence")]

    def narrowed(self, words: str) -> "Scope":
        """The scope of the one sub-rule or run-in paragraph whose heading these words give."""
        said = set(stems(words)) - self._titles(self.record)
        parts = [
            replace(self, only=body, heading=whole, named=name)
            for name, whole, body in labelled(self.body)
            if name and name <= said
        ]
        parts += [
            Scope(self.book, record, self.view)
            for record in self.family[1:]
            if (name := frozenset(stems(record.title or ""))) and name <= said
        ]
        return parts[0] if len(parts) == 1 else self

    def _titles(self, record: Record) -> set[str]:
        above = self.book.lineage(record)
        return {word for each in above for word in stems(f"{each.number or ''} {each.title or ''}")}

    def terms(self, words: str) -> list[str]:
        """The stems of these words that the rule's headings do not have."""
        known = self._titles(self.record) | self.named | stems_of("contrast.about_text")
        return [word for word in stems(words) if word not in known]

    def strangers(self, words: str, place: TextRange | None = None) -> list[str]:
        """The stems of these words that the rule does not have, at or near this place."""
        near = set(stems(sentence_around(place).text)) if place else set()
        opposed = {word for word, *others in lines_of("contrast.opposites") if near & set(others)}
        known = set(stems_of("contrast.general") - opposed)
        for text in _surroundings(place) if place else ():
            known |= {*stems(text), *_initials(text)}
        known |= self._titles(place.record) if place else set()
        known |= {word[:size] for word in near for size in range(_ROOT, len(word))}
        return [word for word in self.terms(words) if known.isdisjoint({word, word.rstrip("s")})]

    def accounts_for(self, words: str, place: TextRange, leniently: bool = False) -> bool:
        """Whether the words only describe this place, rather than limit a change to a case.

        Leniently, a word that the book never uses is a paraphrase, if most of the others fit.
        """
        strangers = self.strangers(words, place)
        if not strangers:
            return not _leaves_out_a_partner(words, place)
        fitting = len(set(stems(words)) - set(strangers) - stems_of("contrast.about_text"))
        for word in (word for word in words_in(words) if stem(word.form) in strangers):
            if (
                _LIMITING.search(words[: word.start])
                or value_of(word.form)
                or word.form in NEGATIONS
            ):
                return False
            if stem(word.form) in stems_of("contrast.general"):
                return False  # the rule has its opposite
            if says(word.form, "heading.aside") or first_name(word.form, "about"):
                return False  # it speaks of another text
            is_subject = stems(words)[0] == stem(word.form) or _QUALIFIES.match(words, word.end)
            is_near = stem(word.form) in stems(place.whole) and not is_subject
            if self.book.uses(stem(word.form)) and not is_near:
                return False
        return leniently and fitting >= len(strangers) and not _leaves_out_a_partner(words, place)


def _surroundings(place: TextRange) -> list[str]:
    """A place's sentence, with the one that it refers back to or its list's lead-in."""
    sentence = sentence_around(place)
    earlier = units(place.at(0, sentence.start), "sentence")
    texts = [sentence.text, *(each.text for each in earlier[:1])]
    texts += [each.text for each in earlier if each.text.endswith(":")][-1:]
    if _REFERS_BACK.match(sentence.text):
        texts += [each.text for each in earlier[-2:]]
    return texts


def _initials(text: str) -> set[str]:
    """The abbreviations that a text's words could have, such as MP for movement points."""
    letters = "".join(form[0] for form in forms(text) if form not in SMALL)
    return {letters[at : at + size] for size in (2, 3) for at in range(len(letters))}


def _leaves_out_a_partner(words: str, place: TextRange) -> bool:
    """Whether the rule names a pair, such as "infantry and cavalry", and the entry only one."""
    said = set(stems(words)) - stems_of("contrast.general", "contrast.about_text")
    sentence = sentence_around(place)
    lead = place.at(sentence.start, place.start).text
    for pair in re.finditer(r"([^\W\d]+),?\s(?:and|or)\s(?:an?\s|the\s)?([^\W\d]+)", lead):
        named = [stem(word.casefold()) in said for word in pair.groups()]
        if sum(named) == 1 and not any(map(value_of, forms(lead[: pair.end()]))):
            return True
    return False


def clause_around(place: TextRange) -> str:
    sentence = sentence_around(place)
    before = _CLAUSE_END.split(place.at(sentence.start, place.start).text)[-1]
    return before + place.text + _CLAUSE_END.split(place.at(place.end, sentence.end).text)[0]


def best_place(places: Sequence[TextRange], context: str, beside: Iterable[str] = ()) -> TextRange:
    """The place nearest to the entry's other words. `beside` are those next to its quotation."""
    said, near = set(stems(context)), set(beside)

    sentences = [
        set(stems(each.text))
        for place in places[:1]
        for each in units(place.at(0, len(place.whole)), "sentence")
    ]

    def weight(words: Iterable[str]) -> float:
        """How well these words tell a sentence. Those in many sentences count for little."""
        return sum(1 / max(1, sum(word in each for each in sentences)) for word in words)

    def score(place: TextRange) -> float:
        sentence = sentence_around(place)
        before = place.at(sentence.start, place.start).text
        after = place.at(place.end, sentence.end).text
        clause = clause_around(place)
        neighbours = {*stems(before)[-_NEAR:], *stems(after)[:_NEAR]}
        in_sentence = set(stems(f"{before} {after}"))
        return (
            weight(said & in_sentence)
            + weight(said & set(stems(clause)))
            + weight(near & neighbours)
        )

    if not places:
        raise UnplacedError(Reason.WORDS_MISSING)
    ranked = sorted(((score(place), at) for at, place in enumerate(places)), reverse=True)
    if len(ranked) > 1 and ranked[0][0] - ranked[1][0] < _LEAD:
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    return places[ranked[0][1]]
