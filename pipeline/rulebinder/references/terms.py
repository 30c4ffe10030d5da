"""Finds a game's terms with spaCy's rule matchers.

Only the words around a digit or a defined term are tokenised, and a work that has neither never
loads spaCy.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from rulebinder.model.document import Document
from rulebinder.model.link import Span, Term
from rulebinder.references import cues
from rulebinder.references.cues import Cue
from rulebinder.references.definitions import Definition
from rulebinder.references.texts import Text, texts_of
from rulebinder.text.language import blank_pipeline

if TYPE_CHECKING:
    from spacy.matcher import Matcher, PhraseMatcher
    from spacy.tokens import Doc

_WORDS = {
    name: Cue(name, "terms.toml")
    for name in ("hex", "condition", "sighting", "place", "side", "formation")
}
_HEX = r"(?:[A-Z]-)?[A-Z]{1,2}-?\d{1,2}|[A-Z]?\d{4}|\d{1,2}[A-Z]{1,2}\d{1,2}"
_ORDINAL = r"\d{1,4}(?:st|nd|rd|th|e|er|ème)|[IVXL]{2,7}"
_DESIGNATION = (
    r"(?=.*\d)(?:\d{1,4}|[IVX]{1,6})(?:[A-Z][A-Za-z]{0,4})?(?:/\d{1,4}[A-Za-z]{0,5}){1,2}"
)
_PIECE = re.compile(r"[^\W_]{1,30}")
_TOKEN = re.compile(r"(\w+(?:(?:[-/]|\.(?=\d))\w+){0,5}|(?s:.))( ?)")
_MAY_MATCH = re.compile(r"\d|[IVXL]{2,7}$")
_CONTEXT = 5  # words on either side of one that may match


class _Hit(NamedTuple):
    text: Text
    start: int
    end: int
    kind: str
    term: str


def find_terms(document: Document, definitions: Sequence[Sequence[Definition]]) -> list[Term]:
    """`definitions` holds the work's own, then those of the works that it is tied to."""
    defined = {entry.key: entry for entries in definitions[::-1] for entry in entries}
    forms = [form for entry in defined.values() for form in (entry.form, entry.term)]
    first_words = {
        word.casefold().removesuffix("s") for form in forms for word in _PIECE.findall(form)[:1]
    }
    phrases = _Phrases(defined)
    hits = [
        hit
        for record in document.records
        for text in texts_of(record)
        for start, doc in _windows(text.text, first_words)
        for hit in (*_rule_hits(text, start, doc), *phrases.hits(text, start, doc))
    ]
    defining = {(*_slot(entry.span), entry.span.start) for entry in definitions[0]}
    return list(_terms(_without_links(_settled(hits), document), defining))


def _windows(text: str, first_words: set[str]) -> Iterator[tuple[int, "Doc"]]:
    pieces = list(_PIECE.finditer(text))
    ranges: list[list[int]] = []
    for nth, piece in enumerate(pieces):
        word = piece.group()
        if _MAY_MATCH.search(word) or word.casefold().removesuffix("s") in first_words:
            start = pieces[max(0, nth - _CONTEXT)].start()
            end = pieces[min(len(pieces) - 1, nth + _CONTEXT)].end()
            if ranges and start <= ranges[-1][1]:
                ranges[-1][1] = end
            else:
                ranges.append([start, end])
    for start, end in ranges:
        start = max(0, start - 1) if text[start - 1 : start] == "(" else start
        yield start, _tokenize(text[start : end + 1])


def _tokenize(text: str) -> "Doc":
    """Unlike spaCy's own tokenizer, keeps 28/109/2 whole and is linear over a run of signs."""
    from spacy.tokens import Doc

    words, spaces = zip(*_TOKEN.findall(text), strict=True)
    return Doc(blank_pipeline().vocab, words=list(words), spaces=list(map(bool, spaces)))


@cache
def _matcher() -> "Matcher":
    from spacy.matcher import Matcher

    def like(pattern: str) -> dict[str, Any]:
        return {"TEXT": {"REGEX": f"^(?:{pattern})$"}}

    def one_of(name: str) -> dict[str, Any]:
        return {"LOWER": {"IN": sorted(_WORDS[name].phrases)}}

    def listed(item: str) -> list[dict[str, Any]]:
        joint = "|".join(map(re.escape, sorted(cues.LISTS.phrases | {","})))
        return [like(item), like(f"{item}|{joint}") | {"OP": "{0,12}"}]

    mark = {"TEXT": {"IN": ["#", "(", "'", '"', "“"]}, "OP": "?"}
    sides = "|".join(sorted(_WORDS["side"].phrases))
    patterns = {
        "hex": [[one_of("hex"), mark, *listed(_HEX)]],
        "hex?": [[one_of("place"), mark, like(_HEX)], [{"TEXT": "("}, like(_HEX), {"TEXT": ")"}]],
        "condition": [[one_of("condition"), mark, *listed(r"\d")]],
        "sighting": [[one_of("sighting"), mark, like(r"\d")]],
        "sighting?": [[like(r"S\d")]],
        "soldier": [[like(sides), *listed(r"\d{1,2}")], [like(rf"(?:{sides})\d{{1,2}}")]],
        "unit": [
            [like(_ORDINAL), {"TEXT": {"REGEX": "^[A-Z.]"}, "OP": "{0,3}"}, one_of("formation")],
            [like(_DESIGNATION)],
        ],
    }
    matcher = Matcher(blank_pipeline().vocab)
    for kind, alternatives in patterns.items():
        matcher.add(kind, alternatives, greedy="LONGEST")
    return matcher


def _rule_hits(text: Text, offset: int, doc: "Doc") -> Iterator[_Hit]:
    """A kind that ends in ? holds only if the rest of the book bears it out."""
    for span in _matcher()(doc, as_spans=True):
        kind = span.label_
        if kind == "unit":
            if len(span) > 1 or _is_designation(span.text):
                yield _Hit(text, offset + span.start_char, offset + span.end_char, kind, span.text)
            continue
        for token in span:
            if digits := re.findall(r"\d+", token.text):
                names = {
                    "soldier": f"{span[0].text.rstrip('0123456789')} {digits[0]}",
                    "condition": f"Condition {digits[0]}",
                    "sighting": f"Sighting {digits[0]}",
                }
                term = names.get(kind.rstrip("?"), token.text)
                start = offset + token.idx
                yield _Hit(text, start, start + len(token), kind.replace("soldier", "unit"), term)


def _is_designation(text: str) -> bool:
    """Not a fraction, a date or a counter's values."""
    parts = text.split("/")
    if not all(part.isdigit() for part in parts):
        return True
    date = len(parts) == 3 and max(map(int, parts[:2])) <= 31 and len(parts[2]) > 1
    return not date and max(map(len, parts)) == 3 and not any(part.endswith("0") for part in parts)


class _Phrases:
    """Matches defined terms in any case, and abbreviations in their own."""

    def __init__(self, defined: dict[str, Definition]) -> None:
        self._defined = defined
        self._long_forms = {entry.term.casefold(): entry.term for entry in defined.values()}

    @cached_property
    def _matcher(self) -> "PhraseMatcher":
        from spacy.matcher import PhraseMatcher

        matcher = PhraseMatcher(blank_pipeline().vocab, attr="LOWER")
        for form in (*self._defined, *self._long_forms):
            spellings = dict.fromkeys([form, f"{form}s", form.removesuffix("s")])
            matcher.add(form, [_tokenize(spelling) for spelling in spellings if spelling])
        return matcher

    def hits(self, text: Text, offset: int, doc: "Doc") -> Iterator[_Hit]:
        for span in self._matcher(doc, as_spans=True) if self._defined else ():
            form, start, end = span.label_, offset + span.start_char, offset + span.end_char
            if form in self._long_forms:
                yield _Hit(text, start, end, "term", self._long_forms[form])
            elif form in self._defined and span.text.removesuffix("s") == form:
                yield _Hit(text, start, end, "abbreviation", self._defined[form].term)


def _settled(hits: Sequence[_Hit]) -> Iterator[_Hit]:
    """Bare hexes count in the forms that the book calls hexes; K7 takes the commoner spelling."""
    hex_forms = {_hex_form(hit.term) for hit in hits if hit.kind == "hex"}
    # A sighting heads the text that it causes: "(S4) Activate...".
    sightings = sum(
        hit.kind == "sighting?" and hit.text.text[: hit.start] == "("
        for hit in hits
        if hit.start == 1
    )
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for hit in hits:
        if hit.kind.startswith("hex"):
            spellings[hit.term.replace("-", "")][hit.term] += 1
    for hit in hits:
        kind, term = hit.kind.rstrip("?"), hit.term
        if hit.kind == "sighting?" and sightings < 2:
            continue
        if hit.kind == "hex?":
            taken = sightings >= 2 and re.fullmatch(r"S\d", term)
            if taken or _hex_form(term) not in hex_forms or re.fullmatch(r"1[6-9]\d\d", term):
                continue
        if kind == "hex":
            term = spellings[term.replace("-", "")].most_common(1)[0][0]
        yield hit._replace(kind=kind, term=term)


def _hex_form(name: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"([A-Z])\1?", "A", name.replace("-", "")))


def _without_links(hits: Iterator[_Hit], document: Document) -> Iterator[_Hit]:
    linked = {(*_slot(link), link.start) for link in document.links}
    for hit in hits:
        if hit.kind in ("term", "abbreviation") or (*_slot(hit.text), hit.start) not in linked:
            yield hit


def _terms(hits: Iterator[_Hit], defining: set[tuple[object, ...]]) -> Iterator[Term]:
    """No two overlap, and a defined term is listed once for each text."""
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
