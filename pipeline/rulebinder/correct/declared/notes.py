"""Finds a transcriber's remarks, and reads the changes that they declare."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rulebinder.correct.data_files import table
from rulebinder.model.draft import Draft
from rulebinder.model.passage import Passage, Span
from rulebinder.text.sentences import SENTENCE_END

QUOTED = re.compile(
    r"""(?<!\w)(?:"([^"\n]{1,120})"|[“„]([^“”\n]{1,120})[”“]|«\s?([^»\n]{1,120}?)\s?»"""
    r"""|['‘`]((?:[^'‘’`\n]|(?<=\w)['’](?=\w)){1,120})['’`](?!\w))"""
)
BRACKETED = re.compile(r"\[[^\[\]\n]{1,300}\]|\([^()\n]{1,300}\)")
_SENTENCE_END = re.compile(rf"""{SENTENCE_END}(?= +["“‘(]?[A-Z])|\n""")
_CLAUSE_END = re.compile(r"[,;)]|\band\b")
_LONGEST_LINK = 160  # characters between two quotations; farther apart, they are not one change


class DeclaredChange(NamedTuple):
    """A fix as a note words it."""

    printed: str
    corrected: str
    where: tuple[str, ...]  # the words around the two forms, nearest first


@cache
def phrases(name: str) -> re.Pattern[str]:
    """One of the lists in transcription.toml, to be found anywhere."""
    return re.compile("|".join(table("transcription")[name]), re.IGNORECASE)


def has_phrase(text: str, name: str) -> bool:
    return bool(_lower_case_phrases(name).search(text.lower()))


@cache
def _lower_case_phrases(name: str) -> re.Pattern[str]:
    """As `phrases`, for lower-case text. A search that minds case is many times faster."""
    return re.compile(phrases(name).pattern)


@cache
def whole_phrases(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{phrases(name).pattern})(?!\w)", re.IGNORECASE)


def under_notes_heading(draft: Draft) -> set[str]:
    """The ids of the records that a heading gives to the transcriber."""
    ids: set[str] = set()
    for record in draft.walk():
        if record.id in ids or whole_phrases("heading").match(record.title.text):
            ids.update([record.id, *(child.id for child in record.children)])
    return ids


def notes_in(passage: Passage, headed: set[str]) -> list[Span]:
    """The parts of a passage in which the transcriber speaks."""
    text, heading = passage.text, whole_phrases("heading")
    if passage.record.id in headed:
        return [(0, len(text))]
    if passage.record.kind in ("note", "footnote") and whole_phrases("voice").search(text):
        return [(0, len(text))]
    notes = []
    for paragraph in re.finditer(r"[^\W_](?:[^\n]|\n(?!\n))*", text):
        if heading.match(paragraph[0]):
            notes.append(paragraph.span())
        else:
            remarks = BRACKETED.finditer(text, *paragraph.span())
            notes += [remark.span() for remark in remarks if heading.match(remark[0][1:])]
    return notes


def sentences(text: str, start: int, end: int) -> Iterator[Span]:
    stops = [stop.end() for stop in _SENTENCE_END.finditer(text, start, end)]
    for first, last in pairwise([start, *stops, end]):
        piece = text[first:last]
        if bare := piece.strip():
            first += len(piece) - len(piece.lstrip())
            yield first, first + len(bare)


def quoted_form(quotation: re.Match[str]) -> str:
    """A quotation's words, without a comma or full stop that is set inside the marks."""
    form = next(filter(None, quotation.groups())).strip()
    return form.rstrip(",.;") or form


def changes_in(note: str) -> Iterator[DeclaredChange]:
    for line in note.splitlines():
        line = _with_quotation_marks(line)
        pairs = list(_pairs(line))
        starts = [first.start() for first, _, _ in pairs] + [len(line)]
        used = 0
        for (first, second, forward), following in zip(pairs, starts[1:], strict=True):
            lead = _SENTENCE_END.split(line[used : first.start()])[-1]
            rest = line[second.end() : following]
            if second[0][-2] == "." and not rest.lstrip()[:1].islower():
                rest = ""
            rest = _SENTENCE_END.split(rest)[0]
            trail = rest if following == len(line) else _CLAUSE_END.split(rest)[0]
            used = second.end() + len(trail)
            link = line[first.end() : second.start()]
            forms = quoted_form(first), quoted_form(second)
            printed, corrected = forms if forward else forms[::-1]
            if printed != corrected and not _is_left_alone(f"{link} {trail}"):
                yield DeclaredChange(printed, corrected, (link, trail, lead))


def _is_left_alone(words: str) -> bool:
    clause = words.partition(";")[0]
    return bool(phrases("not_done").search(words) or whole_phrases("kept").search(clause))


def _with_quotation_marks(line: str) -> str:
    """Adds the quotation marks that a line such as `teh -> the` lacks."""
    if QUOTED.search(line):
        return line
    word, link = r"\w[\w'’-]{0,40}", phrases("bare_link").pattern
    return re.sub(rf"(?<![\w'’-])({word}?) ?({link}) ?({word})", r"“\1” \2 “\3”", line)


def _pairs(line: str) -> Iterator[tuple[re.Match[str], re.Match[str], bool]]:
    """Neighbouring quotations that are one change, and whether the printed form is first."""
    taken = None
    for first, second in pairwise(QUOTED.finditer(line)):
        link = line[first.end() : second.start()]
        if first is taken or len(link) > _LONGEST_LINK:
            continue
        if phrases("either_way").search(link):
            lead = line[max(0, first.start() - _LONGEST_LINK) : first.start()]
            forward = bool(phrases("prints").search(lead))
        elif phrases("forward").search(link):
            forward = True
        elif phrases("backward").search(link) and not re.search(r"[.;] ", link):
            forward = False
        else:
            continue
        taken = second
        yield first, second, forward


def printed_form_in(remark: str) -> str | None:
    """What a remark such as [printed: teh] says stood in place of the word before it."""
    lead = phrases("was_printed").match(remark, 1)
    if not lead:
        return None
    rest = remark[lead.end() : -1]
    if quotation := QUOTED.fullmatch(rest.lstrip(": ")):
        return quoted_form(quotation)
    bare = re.fullmatch(r": ?([\w'’-]+)", rest)
    return bare[1] if bare and remark[0] == "[" else None
