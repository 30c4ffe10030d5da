"""Reads the characters that typists use in place of bullets, boxes and large type."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulebinder.model.traced import Traced
from rulebinder.model.word import Word
from rulebinder.read.lines.line import SourceLine
from rulebinder.read.lines.tables.separated import is_rule
from rulebinder.read.lines.titles import is_title
from rulebinder.text.dictionary import word_counts

_ORNAMENT = re.compile(r"([*~#^])(?: ?\1){2,}+")
_FRAMED = re.compile(r"([-=*~#+<>]{2,}+) ?(\w.{0,80}?) ?[-=*~#+<>]{2,}+")
_BOXED = re.compile(r"([*#|│║]) (?:[^|│║]* )?\1")
_LETTER_BULLET = re.compile(r"o(?:\s{2,}+|\t)\w|o [A-Z]")
_SPACED_WORD = re.compile(r"[A-Z](?: [A-Z])+")
_LONGEST_TITLE = 200  # characters, with its frame or spaces; a longer line is text
_DEEPEST_WIKI_LEVEL = 5  # equals signs; more are a banner
_SHORTEST_SPACED = 4  # letters; fewer single capitals may be the labels of columns


def is_ornament(line: SourceLine) -> bool:
    """Whether it is a row of stars or the like between two sections."""
    return bool(_ORNAMENT.fullmatch(line.text))


def unboxed(lines: Sequence[SourceLine]) -> list[SourceLine]:
    """The lines without the sides of any box that is drawn round them."""
    result = list(lines)
    top = None
    for index, line in enumerate(lines):
        if is_ornament(line) or (is_rule(line) and not _BOXED.fullmatch(line.text)):
            if top is not None:
                result[top + 1 : index] = map(_inside, lines[top + 1 : index])
            top = index
        elif not _BOXED.fullmatch(line.text):
            top = None
    return result


def _inside(line: SourceLine) -> SourceLine:
    inner = line.source.strip()[1:-1]
    return replace(line, source=inner[: len(inner.text.rstrip())])


def framed_title(line: SourceLine) -> tuple[list[Word], str] | None:
    """The words of a line such as "== Combat ==", and the kind of its frame."""
    match = _FRAMED.fullmatch(line.text) if len(line.text) < _LONGEST_TITLE else None
    if not match or not is_title(match[2].split()):
        return None
    # A wiki ranks its headings by the frame's length. A banner's only fills the line.
    frame = (
        match[1] if match[1][0] == "=" and len(match[1]) <= _DEEPEST_WIKI_LEVEL else match[1][:2]
    )
    return Traced.of_words(line.words)[slice(*match.span(2))].words, frame


def with_typing_mended(line: SourceLine) -> SourceLine:
    """The line with a letter o as a bullet, or a letter-spaced title closed up."""
    if len(line.words) < 2 or len(line.words[0].text) > 1:
        return line
    if _LETTER_BULLET.match(line.raw.lstrip()):
        first = line.words[0]
        bullet = first.repaired("•", "normalisation", "a letter stands for a bullet")
        return replace(line, source=line.source.map_words(lambda w: bullet if w is first else w))
    if len(line.text) < _LONGEST_TITLE and _SPACED_WORD.fullmatch(line.text):
        spaced = [line.source[slice(*m.span())] for m in re.finditer(r"\S(?: \S)*", line.raw)]
        words = [each.text.replace(" ", "") for each in spaced]
        if max(map(len, words)) >= _SHORTEST_SPACED and all(
            word.lower() in word_counts("eng") for word in words
        ):
            closed = [
                each.repaired(word, "normalisation", "spaced letters")
                for each, word in zip(spaced, words, strict=True)
            ]
            return replace(line, source=Traced.join(" ", closed))
    return line
