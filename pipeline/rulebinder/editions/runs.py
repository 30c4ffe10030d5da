"""Two wordings, word by word."""

import re
from typing import Literal

from rapidfuzz.distance import Indel

from rulebinder.editions.passages import plain_words, tokens
from rulebinder.model.stored import Stored

# So few shared words between two longer changes are chance, and chop a new sentence into bits.
_CHANCE = 2
_CONTEXT = 12  # words kept on each side of a change, where a long passage is shortened
_WORTH_SHORTENING = 3  # times the context; a shorter run would lose almost nothing


class Run(Stored):
    """Words that both editions have, or only one."""

    kind: Literal["same", "removed", "added"]
    text: str


def runs_between(old: str, new: str) -> list[Run]:
    """Without its added runs this is the old wording, and without its removed ones the new."""
    before, after = tokens(old), tokens(new)
    edits: list[tuple[int, int, int, int]] = []
    for step in Indel.opcodes(plain_words(old), plain_words(new)):
        if step.tag == "equal":
            continue
        edit = step.src_start, step.src_end, step.dest_start, step.dest_end
        while edits and _belong_together(edits[-1], edit):
            start, _, new_start, _ = edits.pop()
            edit = start, edit[1], new_start, edit[3]
        edits.append(edit)
    runs, done = [], 0
    for start, end, new_start, new_end in edits:
        removed, added = _joined(before[start:end]), _joined(after[new_start:new_end])
        runs += [
            Run(kind="same", text=_joined(after[done:new_start])),
            Run(kind="removed", text=removed.rstrip() if added else removed),
            Run(kind="added", text=added),
        ]
        done = new_end
    runs.append(Run(kind="same", text=_joined(after[done:])))
    return [run for run in runs if run.text]


def _belong_together(first: tuple[int, ...], second: tuple[int, ...]) -> bool:
    gap = second[0] - first[1]
    sizes = (max(edit[1] - edit[0], edit[3] - edit[2]) for edit in (first, second))
    return gap <= _CHANCE and min(sizes) > gap


def _joined(words: list[str]) -> str:
    return "".join(words).rstrip(" ")


def shortened(run: Run) -> Run:
    """A run, less the middle of a long one that did not change."""
    words = re.findall(r"\S+\s*", run.text)
    if run.kind != "same" or len(words) <= _WORTH_SHORTENING * _CONTEXT:
        return run
    return Run(kind="same", text="".join([*words[:_CONTEXT], "[…] ", *words[-_CONTEXT:]]))
