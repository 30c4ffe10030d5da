"""Finds the terms and abbreviations that a book defines for itself."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulebinder.model.document import Document
from rulebinder.model.link import Span
from rulebinder.references import cues
from rulebinder.references.cues import Cue
from rulebinder.references.texts import Text, texts_of
from rulebinder.text.lists import BULLET

_GLOSSARY, _NOT_TERMS = Cue("glossary", "terms.toml"), Cue("not_terms", "terms.toml")
_DEFINED_AS, _CALLED = Cue("defined_as", "terms.toml"), Cue("called", "terms.toml")

_SHORT_FOR = Cue("short_for", "terms.toml")

_SHORT = r"[A-ZÄÖÜ][A-Za-z]{0,3}[A-ZÄÖÜ]{1,4}"
_SHORT_LAST = re.compile(
    rf"(?:\((?:[a-z.]{{2,12}} ){{0,3}}[\"“]?|[\"“])({_SHORT})(?:['’]?s)?[\"”)]"
)
_SHORT_FIRST = re.compile(rf"\b({_SHORT})s?(?: ?[(=:—]| [-–]) ?([^\W\d_][^().,;:=\n]{{3,60}})")
_WORD = re.compile(r"[^\W\d_]+")
_TERM = r"[^\W\d_][\w'’-]{1,24}(?: [\w'’-]{1,24}){0,3}"
_ENTRY = re.compile(
    rf"^(?:{BULLET.pattern})?({_TERM})(?: \([^()\n]{{1,20}}\))?(?::|—| [-–—=] )", re.MULTILINE
)
_QUOTED = re.compile(rf"[\"“„«]({_TERM})[.,]?[\"”“»]")
_SMALL_WORD = 3  # letters; "of" and "the" may be left out of an abbreviation
_LONG_TITLE = 5  # words; such a title mentions a glossary, and does not head one


class Definition(NamedTuple):
    form: str
    """The term or abbreviation, as the book writes it."""
    term: str
    span: Span

    @property
    def key(self) -> str:
        """The form to look up. An abbreviation keeps its case, and a term does not."""
        return self.form.casefold() if self.form == self.term else self.form


def find_definitions(document: Document) -> list[Definition]:
    """Each form's first definition."""
    glossaries: set[str | None] = set()
    found: dict[str, Definition] = {}
    for record in document.records:
        words = _WORD.findall(record.title or "")
        listed = record.parent in glossaries
        if listed or (len(words) < _LONG_TITLE and any(word in _GLOSSARY for word in words)):
            glossaries.add(record.id)
        for text in texts_of(record):
            entries = _entries(text, listed) if record.id in glossaries else ()
            for definition in (*_abbreviations(text), *entries, *_quoted_terms(text)):
                found.setdefault(definition.key, definition)
    return [entry for entry in found.values() if found.get(entry.form, entry) is entry]


def _abbreviations(text: Text) -> Iterator[Definition]:
    """Finds "Zone of Control (ZOC)" and "ZOC = Zone of Control"."""
    for match in _SHORT_LAST.finditer(text.text):
        before = re.split(r"[.,;:()\n]", text.text[max(0, match.start() - 80) : match.start()])[-1]
        words = list(_WORD.finditer(before))[::-1]
        # A few words may come between: a Zone of Control written as "ZOC".
        lasts = range(min(len(words), 1 if match[0][0] == "(" else 4))
        phrases = (before[first.start() : words[n].end()] for n in lasts for first in words[n:])
        if long := next((phrase for phrase in phrases if _abbreviates(match[1], phrase)), None):
            yield Definition(match[1], long, text.span(*match.span(1)))
    for match in _SHORT_FIRST.finditer(text.text):
        words = list(_WORD.finditer(match[2]))
        skipped = (
            nth for nth in range(5) if not nth or _SHORT_FOR.ends([w[0] for w in words[:nth]])
        )
        phrases = (
            match[2][words[nth].start() : word.end()] for nth in skipped for word in words[nth:]
        )
        if long := next((phrase for phrase in phrases if _abbreviates(match[1], phrase)), None):
            yield Definition(match[1], long, text.span(*match.span(1)))


def _abbreviates(short: str, phrase: str) -> bool:
    """Whether the letters are the phrase's initials, with or without those of its small words."""
    words = _WORD.findall(re.sub(r"['’]s\b", "", phrase))
    if len(words) < 2 or words[0] in cues.ARTICLES or words[0].upper() == short.upper():
        return False
    left = short.casefold()
    for nth, word in enumerate(words):
        if left[:1] == word[0].casefold():
            left = left[1:]
        elif len(word) > _SMALL_WORD or nth in (0, len(words) - 1):
            return False
    return not left


def _entries(text: Text, listed: bool) -> Iterator[Definition]:
    """A glossary's entries: titles under its heading, lines that open with a term, or rows."""
    whole = (text.field == "title" and listed) or (text.column == 0 and bool(text.row))
    if whole and re.fullmatch(_TERM, text.text):
        yield from _term(text, 0, len(text.text))
    elif text.field == "text":
        for match in _ENTRY.finditer(text.text):
            yield from _term(text, *match.span(1))


def _quoted_terms(text: Text) -> Iterator[Definition]:
    """Finds terms that are introduced in quotation marks: such a unit is called "shaken"."""
    for match in _QUOTED.finditer(text.text):
        before = cues.words_before(text.text, match.start())
        before = before[:-1] if before and before[-1] in cues.ARTICLES else before
        after = cues.words_after(text.text, match.end())
        if _CALLED.ends(before) or any(_DEFINED_AS.ends(after[:size]) == size for size in (1, 3)):
            yield from _term(text, *match.span(1))


def _term(text: Text, start: int, end: int) -> Iterator[Definition]:
    term = text.text[start:end]
    if term.split()[0] not in _NOT_TERMS:
        yield Definition(term, term, text.span(start, end))
