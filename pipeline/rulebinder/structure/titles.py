"""Parts a rule's title from its body."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulebinder.model.block import Block
from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.structure.opener import is_large
from rulebinder.structure.wording import (
    TITLE_WORDS,
    could_be_title,
    is_bold,
    is_short,
    key_of,
    reads_as_title,
)
from rulebinder.text.capitals import in_capitals, in_title_case

_SEPARATOR = re.compile(
    r"(?P<colon>:)(?:\s|$)|(?P<dash>—|\s[–-]{1,2}\s)|(?P<stop>(?<![A-Z]\.[A-Z])(?<!\bvs)\.)(?:\s|$)"
)
_MODIFIER = re.compile(r"[-+–−]\d")
_STEP = re.compile(r"\w+ \d{1,2}: (?=[^.:]{1,40}\. )")  # "Step 2: Pay. You…"
_QUOTED_STOP = re.compile(r"[^.:]{1,60}\.[\"”](?= [A-Z])")
_OPENING = re.compile(r"[\s:.—–|]*(?:-+\s+)?")


class Split(NamedTuple):
    title: Traced
    body: Traced
    by: str = ""  # the evidence, when it is weak enough to need the book's habit behind it


def after_label(text: Traced, start: int = 0, end: int | None = None) -> Traced:
    """The text from `start`, without the punctuation that parts it from a number or title."""
    rest = text.text[start:end].rstrip()
    match = _OPENING.match(rest)
    body = rest[match.end() :] if match and ".." not in match[0] else rest.lstrip()
    end = start + len(rest)
    return text if len(body) == len(text) else text[end - len(body) : end]


def split_titles(openings: Sequence[tuple[Block, Traced]]) -> list[Split]:
    """The title and body of what follows each number of one sequence.

    "Retreat. A unit may…" and "Halt. Then…" look alike, so weak signs count only where a good
    part of the sequence shows them.
    """
    splits = [next(_splits(block, text), Split(Traced(), text)) for block, text in openings]
    signs = Counter(split.by for split in splits)
    running = sum(bool(split.body.text) for split in splits)
    habits = {sign for sign, count in signs.items() if count >= 2 and 3 * count >= running}
    if 2 * signs["phrase"] < running and "stop" not in habits:
        habits.discard("phrase")
    elif "stop" in habits:
        habits.add("phrase")
    if 5 * sum(bool(split.title.text) and not split.by for split in splits) >= 3 * len(splits):
        habits.add("stop")
    return [
        split if not split.by or split.by in habits else Split(Traced(), text)
        for split, (_, text) in zip(splits, openings, strict=True)
    ]


def shown_title(text: Traced) -> Split | None:
    """The emphasised words or capitals that open a paragraph as its name, and the rest."""
    first = text.marks[0].word if text.marks else None
    end = _emphasised(text) if first and (first.bold or first.italic) else _capitals(text)
    if not (first and end):
        return None
    split = _cut(text, end)
    marked = text.text[len(split.title) :].lstrip().startswith((":", ".", "—", "–", "- "))
    marked |= first.bold and in_title_case(split.title.text) and split.body.text[:1].isupper()
    return split if marked and split.body.text and _is_name(split.title.text) else None


def _cut(text: Traced, end: int, by: str = "") -> Split:
    title = text[: len(text.text[:end].rstrip(" :.—–-"))]
    return Split(title, after_label(text, len(title)), by)


def _splits(block: Block, text: Traced) -> Iterator[Split]:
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
    if (end := _first_line(text)) and not (run_in and len(run_in.title) < end - 2):
        yield _cut(text, end, "" if in_capitals(whole[:end]) else "line")
    if run_in:
        yield run_in


def run_in_title(text: Traced) -> Split | None:
    """A title that ends at a colon, a dash or a full stop."""
    if (quoted := _QUOTED_STOP.match(text.text)) and quoted[0][0].isupper():
        titled = in_title_case(quoted[0]) and len(quoted[0].split()) <= 6
        return _cut(text, quoted.end(), "stop") if titled else None
    step = _STEP.match(text.text)
    is_named = step and in_title_case(text.text[step.end() :].partition(".")[0])
    separator = _SEPARATOR.search(text.text, step.end() if step and is_named else 0, 100)
    if not separator or not _is_name(head := text.text[: separator.start()]):
        return None
    split = _cut(text, len(head), "stop" if separator["stop"] else "")
    if separator["dash"] and split.body.text[:1].islower():
        return None
    if in_title_case(head) and len(head.split()) <= 8:
        return split
    return split._replace(by="phrase") if len(head.split()) <= 4 and split.body.text else None


def _is_name(head: str) -> bool:
    return could_be_title(head) and key_of(head) not in conventions.ASIDE_LABELS


def _opens_sentence(text: Traced, end: int) -> bool:
    rest = after_label(text, end, end + 12).text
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


def _first_line(text: Traced) -> int:
    """Where the first line ends, if it is a title that stops well short of the next line."""
    starts = [mark.start for mark in text.marks[1:45] if mark.word.starts_line]
    if not starts or text.text[starts[0]].islower():
        return 0
    line = text.text[: starts[0]].strip()
    second = (starts[1] if len(starts) > 1 else len(text)) - starts[0]
    titled = could_be_title(line) and (in_title_case(line) or in_capitals(line))
    return starts[0] if titled and (len(line) < 0.85 * second or len(line.split()) <= 4) else 0
