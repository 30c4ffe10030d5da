"""Finds a game's terms with spaCy's rule matchers.

Only the words around a likely hex, unit or numbered term are given to spaCy, and a work that has
none never loads it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, count, groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from rulebinder.model.document import Document, NumberedTerm
from rulebinder.model.link import Span, Term
from rulebinder.references import cues
from rulebinder.references.cues import Cue
from rulebinder.references.definitions import Definition
from rulebinder.references.texts import Text, texts_of

if TYPE_CHECKING:
    from spacy.matcher import Matcher
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

_WORDS = {name: Cue(name, "terms.toml") for name in ("hex", "place", "formation")}
_HEX = r"(?:[A-Z]-)?[A-Z]{1,2}-?\d{1,2}|[A-Z]?\d{4}|\d{1,2}[A-Z]{1,2}\d{1,2}"
_ORDINAL = r"\d{1,4}(?:st|nd|rd|th|e|er|ème)|[IVXL]{2,7}"
_DESIGNATION = (
    r"(?=.*\d)(?:\d{1,4}|[IVX]{1,6})(?:[A-Z][A-Za-z]{0,4})?(?:/\d{1,4}[A-Za-z]{0,5}){1,2}"
)
_PIECE = re.compile(r"[^\W_]{1,30}")
_TOKEN = re.compile(r"(\w+(?:(?:[-/]|\.(?=\d))\w+){0,5}|(?s:.))( ?)")
_MAY_MATCH = re.compile(rf"\b(?=[A-Z\d])(?:{_HEX}|{_ORDINAL})\b|\d[A-Za-z]{{0,5}}/\d|[IVX]/\d")
_DIGIT = re.compile(r"\d")
_YEAR = re.compile(r"1[6-9]\d\d")
_CONTEXT = 5  # words on either side of one that may match
_REACH = 200  # characters in which they are looked for
_LEAST_OPENINGS = 2  # texts that open with such a label; one may be chance
_LAST_DAY = 31  # of a month
_REGIMENT_DIGITS = 3  # as in 2/109


class _Hit(NamedTuple):
    text: Text
    start: int
    end: int
    kind: str
    term: str
    is_sure: bool = True  # or else it holds only if the rest of the book bears it out


def find_terms(
    document: Document,
    definitions: Sequence[Sequence[Definition]],
    numbered: Sequence[NumberedTerm],
) -> list[Term]:
    """A work's terms. `definitions` holds its own, then those of the works that it is tied to."""
    phrases = _Phrases({entry.key: entry for entries in definitions[::-1] for entry in entries})
    rules = _Rules(numbered)
    hits = [
        hit
        for record in document.records
        for text in texts_of(record)
        for hit in (*rules.hits(text), *phrases.hits(text))
    ]
    defining = {(*_slot(entry.span), entry.span.start) for entry in definitions[0]}
    return list(_terms(_without_links(_settled(hits), document), defining))


def _windows(text: str, anchor: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    ranges: list[list[int]] = []
    for found in anchor.finditer(text):
        at = found.start()
        earlier = list(_PIECE.finditer(text, max(0, at - _REACH), at + 1))[-_CONTEXT - 1 :]
        later = list(_PIECE.finditer(text, at, at + _REACH))[: _CONTEXT + 1]
        if ranges and earlier[0].start() <= ranges[-1][1]:
            ranges[-1][1] = later[-1].end()
        else:
            ranges.append([earlier[0].start(), later[-1].end()])
    for start, end in ranges:
        start = max(0, start - 1) if text[start - 1 : start] == "(" else start
        yield start, text[start : end + 1]


def _tokenize(text: str, vocab: "Vocab") -> "Doc":
    """Unlike spaCy's own tokenizer, keeps 28/109/2 whole and is linear over a run of signs."""
    from spacy.tokens import Doc

    words, spaces = zip(*_TOKEN.findall(text), strict=True)
    return Doc(vocab, words=list(words), spaces=list(map(bool, spaces)))


@cache
def _matcher(numbered: tuple[tuple[str, str | None], ...]) -> tuple["Matcher", "Vocab"]:
    """spaCy's matcher. A numbered term's label is the index of its name and short form."""
    from spacy.matcher import Matcher
    from spacy.symbols import LOWER  # type: ignore[import-not-found]
    from spacy.vocab import Vocab

    def like(pattern: str) -> dict[str, Any]:
        return {"TEXT": {"REGEX": f"^(?:{pattern})$"}}

    def one_of(name: str) -> dict[str, Any]:
        return {"LOWER": {"IN": sorted(_WORDS[name].phrases)}}

    def listed(item: str) -> list[dict[str, Any]]:
        joint = "|".join(map(re.escape, sorted(cues.LISTS.phrases | {","})))
        return [like(item), like(f"{item}|{joint}") | {"OP": "{0,12}"}]

    mark = {"TEXT": {"IN": ["#", "(", "'", '"', "“"]}, "OP": "?"}
    patterns = {
        "hex": [[one_of("hex"), mark, *listed(_HEX)]],
        "hex?": [[one_of("place"), mark, like(_HEX)], [{"TEXT": "("}, like(_HEX), {"TEXT": ")"}]],
        "unit": [
            [like(_ORDINAL), {"TEXT": {"REGEX": "^[A-Z.]"}, "OP": "{0,3}"}, one_of("formation")],
            [like(_DESIGNATION)],
        ],
    }
    for nth, (name, short) in enumerate(numbered):
        word = re.escape(name) if name.isupper() else f"(?i:{re.escape(name)}s?)"
        patterns[str(nth)] = [[like(word), mark, *listed(r"\d{1,2}")], [like(rf"{word}\d{{1,2}}")]]
        if short:
            patterns[f"{nth}?"] = [[like(rf"{re.escape(short)}\d")]]
    vocab = Vocab(lex_attr_getters={LOWER: str.lower})
    matcher = Matcher(vocab)
    for kind, alternatives in patterns.items():
        matcher.add(kind, alternatives, greedy="LONGEST")
    return matcher, vocab


class _Rules:
    """Matches hexes, units and the terms that a manifest says are numbered."""

    def __init__(self, numbered: Sequence[NumberedTerm]) -> None:
        self._numbered = numbered
        self._words = tuple((term.name, term.short) for term in numbered)
        self._anchor = re.compile(rf"{_MAY_MATCH.pattern}|\d") if numbered else _MAY_MATCH

    def hits(self, text: Text) -> Iterator[_Hit]:
        for offset, window in _windows(text.text, self._anchor):
            matcher, vocab = _matcher(self._words)
            for span in matcher(_tokenize(window, vocab), as_spans=True):
                label, is_sure = span.label_.rstrip("?"), not span.label_.endswith("?")
                if label == "unit":
                    if len(span) > 1 or _is_designation(span.text):
                        start, end = offset + span.start_char, offset + span.end_char
                        yield _Hit(text, start, end, label, span.text)
                    continue
                for token in (token for token in span if _DIGIT.search(token.text)):
                    start = offset + token.idx
                    kind, term = self._named(label, token.text)
                    yield _Hit(text, start, start + len(token), kind, term, is_sure)

    def _named(self, label: str, word: str) -> tuple[str, str]:
        if label == "hex":
            return label, word
        term = self._numbered[int(label)]
        return term.kind, f"{term.name} {''.join(_DIGIT.findall(word))}"


def _is_designation(text: str) -> bool:
    """Not a fraction, a date or a counter's values."""
    parts = text.split("/")
    if not all(part.isdigit() for part in parts):
        return True
    date = len(parts) == 3 and max(map(int, parts[:2])) <= _LAST_DAY and len(parts[2]) > 1
    return (
        not date
        and max(map(len, parts)) == _REGIMENT_DIGITS
        and not any(part.endswith("0") for part in parts)
    )


class _Phrases:
    """Matches defined terms in any case, and abbreviations in their own.

    Where a singular and its plural are both defined, the first definition names both.
    """

    def __init__(self, defined: dict[str, Definition]) -> None:
        self._defined = defined
        self._long_forms = {entry.term.casefold(): entry.term for entry in defined.values()}
        self._by_first_word: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        for form in dict.fromkeys([*defined, *self._long_forms]):
            for spelling in dict.fromkeys([form, f"{form}s", form.removesuffix("s")]):
                if words := [word.lower() for word, _ in _TOKEN.findall(spelling)]:
                    self._by_first_word[words[0]].append((words, form))

    def hits(self, text: Text) -> Iterator[_Hit]:
        tokens = list(_TOKEN.finditer(text.text)) if self._defined else []
        words = list(map(str.lower, map(itemgetter(1), tokens)))
        for nth in compress(count(), map(self._by_first_word.__contains__, words)):
            for phrase, form in self._by_first_word[words[nth]]:
                if words[nth : nth + len(phrase)] != phrase:
                    continue
                start, end = tokens[nth].start(), tokens[nth + len(phrase) - 1].end(1)
                if form in self._long_forms:
                    yield _Hit(text, start, end, "term", self._long_forms[form])
                elif text.text[start:end].removesuffix("s") == form:
                    yield _Hit(text, start, end, "abbreviation", self._defined[form].term)


def _settled(hits: Sequence[_Hit]) -> Iterator[_Hit]:
    """Keeps bare hexes in the forms that the book calls hexes, in their commoner spelling.

    Codes such as (S4) that open texts are labels. They are no hexes, and bear out a short form.
    """
    hex_forms = {_hex_form(hit.term) for hit in hits if hit.kind == "hex" and hit.is_sure}
    openings = Counter(
        (hit.kind, _series(hit))
        for hit in hits
        if not hit.is_sure and hit.start == 1 and hit.text.text[0] == "("
    )
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for hit in hits:
        if hit.kind == "hex":
            spellings[hit.term.replace("-", "")][hit.term] += 1
    for hit in hits:
        is_label = not hit.is_sure and openings[hit.kind, _series(hit)] >= _LEAST_OPENINGS
        if hit.kind != "hex":
            if hit.is_sure or is_label:
                yield hit
        elif hit.is_sure or (
            _hex_form(hit.term) in hex_forms and not (is_label or _YEAR.fullmatch(hit.term))
        ):
            yield hit._replace(term=spellings[hit.term.replace("-", "")].most_common(1)[0][0])


def _series(hit: _Hit) -> str:
    """A code less its last digit."""
    return hit.text.text[hit.start : hit.end - 1]


def _hex_form(name: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"([A-Z])\1?", "A", name.replace("-", "")))


def _without_links(hits: Iterator[_Hit], document: Document) -> Iterator[_Hit]:
    linked = {(*_slot(link), link.start) for link in document.links}
    for hit in hits:
        if hit.kind in ("term", "abbreviation") or (*_slot(hit.text), hit.start) not in linked:
            yield hit


def _terms(hits: Iterator[_Hit], defining: set[tuple[object, ...]]) -> Iterator[Term]:
    """The hits as terms, with no overlaps, and a defined term only once for each text."""
    for slot, found in groupby(hits, key=lambda hit: _slot(hit.text)):
        end = 0
        seen: set[tuple[str, str]] = set()
        for hit in sorted(found, key=lambda hit: (hit.start, -hit.end)):
            defines = (*slot, hit.start) in defining
            repeated = hit.kind in ("term", "abbreviation") and (hit.kind, hit.term) in seen
            if hit.start >= end and (defines or not repeated):
                seen.add((hit.kind, hit.term))
                span = hit.text.span(hit.start, hit.end)
                yield Term(**dict(span), kind=hit.kind, term=hit.term, defines=defines)
            end = max(end, hit.end)


def _slot(holder: Span | Text) -> tuple[object, ...]:
    record = holder.record if isinstance(holder, Span) else holder.record.id
    return (record, holder.field, holder.row, holder.column)
