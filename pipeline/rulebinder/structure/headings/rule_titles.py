"""Splits a rule's title from its body."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.structure.line_kinds import (
    TITLE_WORDS,
    could_be_title,
    is_short,
    key_of,
    reads_as_title,
)
from rulebinder.structure.prominence import is_bold, is_large
from rulebinder.text.capitals import in_capitals, in_title_case

_SEPARATOR = re.compile(
    r"(?P<colon>:)(?:\s|$)|(?P<dash>—|\s[–-]{1,2}\s)|(?P<stop>(?<![A-Z]\.[A-Z])(?<!\bvs)\.)(?:\s|$)"
)
_MODIFIER = re.compile(r"[-+–−]\d")
_STEP = re.compile(r"\w+ \d{1,2}: (?=[^.:]{1,40}\. )")  # "Step 2: Pay. You…"
_QUOTED_STOP = re.compile(r"[^.:]{1,60}\.[\"”](?= [A-Z])")
_OPENING = re.compile(r"[\s:.—–|]*(?:-+\s+)?")
_USUAL_SIGN = 1 / 3  # of the rules with text; a weak sign that so many show marks titles
_MOSTLY_TITLED = 0.6  # of the rules; if so many have sure titles, a full stop ends the others'
_REACH = 100  # characters; a run-in title ends within these
_LONGEST_RUN_IN = 8  # words in title case; more are a sentence
_LONGEST_QUOTED = 6  # words in title case, ending in a quotation mark; more are speech
_LONGEST_PHRASE = 4  # words not in title case; more are a sentence
_LONGEST_SEPARATOR = 12  # characters; the body's first letter stands within these


class TitleSplit(NamedTuple):
    title: Traced
    body: Traced
    by: str = ""  # weak evidence, which counts only if it is usual in the book


def after_label(text: Traced, start: int = 0, end: int | None = None) -> Traced:
    """The text from `start`, without the punctuation that parts it from a number or title."""
    rest = text.text[start:end].rstrip()
    match = _OPENING.match(rest)
    body = rest[match.end() :] if match and ".." not in match[0] else rest.lstrip()
    end = start + len(rest)
    return text if len(body) == len(text) else text[end - len(body) : end]


def split_titles(openings: Sequence[tuple[Block, Traced]]) -> list[TitleSplit]:
    """The title and body of what follows each number of one sequence.

    "Retreat. A unit may…" and "Halt. Then…" look alike, so a weak sign counts only where many
    rules of the sequence show it.
    """
    splits = [next(_splits(block, text), TitleSplit(Traced(), text)) for block, text in openings]
    signs = Counter(split.by for split in splits)
    running = sum(bool(split.body.text) for split in splits)
    usual = {sign for sign, count in signs.items() if count >= max(2, _USUAL_SIGN * running)}
    if 2 * signs["phrase"] < running and "stop" not in usual:
        usual.discard("phrase")
    elif "stop" in usual:
        usual.add("phrase")
    if sum(bool(split.title.text) and not split.by for split in splits) >= _MOSTLY_TITLED * len(
        splits
    ):
        usual.add("stop")
    return [
        split if not split.by or split.by in usual else TitleSplit(Traced(), text)
        for split, (_, text) in zip(splits, openings, strict=True)
    ]


def shown_title(text: Traced) -> TitleSplit | None:
    """The emphasised words or capitals that open a paragraph as its name, and the rest."""
    first = text.marks[0].word if text.marks else None
    end = _emphasised(text) if first and (first.bold or first.italic) else _capitals(text)
    if not (first and end):
        return None
    split = _cut(text, end)
    marked = text.text[len(split.title) :].lstrip().startswith((":", ".", "—", "–", "- "))
    marked |= first.bold and in_title_case(split.title.text) and split.body.text[:1].isupper()
    return split if marked and split.body.text and _is_name(split.title.text) else None


def _cut(text: Traced, end: int, by: str = "") -> TitleSplit:
    title = text[: len(text.text[:end].rstrip(" :.—–-"))]
    return TitleSplit(title, after_label(text, len(title)), by)


def _splits(block: Block, text: Traced) -> Iterator[TitleSplit]:
    """The ways to cut a title off, surest first."""
    whole = text.text
    if _MODIFIER.match(whole):
        return
    shown = is_large(block) or is_bold(text) or in_capitals(whole)
    if is_short(whole) and (
        block.kind == "heading" or (shown and could_be_title(whole.rstrip(".")))
    ):
        yield _cut(text, len(whole))
    for end in (_emphasised(text), _capitals(text)):
        if end and _is_name(whole[:end].rstrip(" :.—–-")):
            yield _cut(text, end)
    run_in = run_in_title(text)
    if run_in and whole[len(run_in.title) :].startswith("—"):
        yield run_in
    if reads_as_title(whole) and (in_title_case(whole) or not _SEPARATOR.search(whole[:-1])):
        yield _cut(text, len(whole))
    if run_in:
        yield run_in


def run_in_title(text: Traced) -> TitleSplit | None:
    """A title that ends at a colon, a dash or a full stop."""
    if (quoted := _QUOTED_STOP.match(text.text)) and quoted[0][0].isupper():
        titled = in_title_case(quoted[0]) and len(quoted[0].split()) <= _LONGEST_QUOTED
        return _cut(text, quoted.end(), "stop") if titled else None
    step = _STEP.match(text.text)
    is_named = step and in_title_case(text.text[step.end() :].partition(".")[0])
    separator = _SEPARATOR.search(text.text, step.end() if step and is_named else 0, _REACH)
    if not separator or not _is_name(head := text.text[: separator.start()]):
        return None
    split = _cut(text, len(head), "stop" if separator["stop"] else "")
    if separator["dash"] and split.body.text[:1].islower():
        return None
    if in_title_case(head) and len(head.split()) <= _LONGEST_RUN_IN:
        return split
    return (
        split._replace(by="phrase")
        if len(head.split()) <= _LONGEST_PHRASE and split.body.text
        else None
    )


def _is_name(head: str) -> bool:
    return could_be_title(head) and key_of(head) not in conventions.ASIDE_LABELS


def _opens_sentence(text: Traced, end: int) -> bool:
    rest = after_label(text, end, end + _LONGEST_SEPARATOR).text
    return text.text[:end].endswith((":", "—")) or not rest[:1].islower()


def _emphasised(text: Traced) -> int:
    """Where opening bold or italic words end, if a new sentence follows them."""
    marks = text.marks[: TITLE_WORDS + 1]
    for style in ("bold", "italic"):
        plain = next((nth for nth, mark in enumerate(marks) if not getattr(mark.word, style)), 0)
        end = marks[plain - 1].end if plain else 0
        separator = _SEPARATOR.search(text.text, 0, end + 1)
        if separator and separator["dash"] == "—":
            return separator.start()
        if end and _opens_sentence(text, end) and (style == "bold" or text.text[end - 1] in ":."):
            return end
    return 0


def _capitals(text: Traced) -> int:
    """Where opening capitals end, if a capitalised sentence follows them."""
    marks = text.marks[: TITLE_WORDS + 1]
    count = next(
        (
            nth
            for nth, mark in enumerate(marks)
            if re.search("[a-z]{2}|^[A-Z][a-z]", mark.word.text)
        ),
        0,
    )
    for mark in marks[:count]:
        if mark.word.text.endswith((":", ".")) and in_capitals(text.text[: mark.end]):
            return mark.end
    if count > 1 and marks[count - 1].word.text == "A":
        count -= 1
    end = marks[count - 1].end if count else 0
    long_enough = re.search(r"[A-Z]{5}", text.text[:end])
    return end if long_enough and text.text[marks[count].start].isupper() else 0
