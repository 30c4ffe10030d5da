"""Two wordings as runs of words that are the same, removed or added."""

import re
from typing import Literal

from rulebinder.editions.compared_records import plain_words, tokens
from rulebinder.model.stored import Stored
from rulebinder.text.align import differences

# So few shared words between two longer changes are chance, and chop a new sentence into bits.
_CHANCE = 2
_CONTEXT = 12  # words kept on each side of a change, where a long passage is shortened
_WORTH_SHORTENING = 3  # times the context; a shorter run would lose almost nothing


class DiffRun(Stored):
    """Words that both editions have, or only one."""

    kind: Literal["same", "removed", "added"]
    text: str


def runs_between(old: str, new: str) -> list[DiffRun]:
    """Without its added runs this is the old wording, and without its removed ones the new."""
    before, after = tokens(old), tokens(new)
    runs, done = [], 0
    for _, was, now in differences(plain_words(old), plain_words(new), _CHANCE):
        removed, added = _joined(before[was]), _joined(after[now])
        runs += [
            DiffRun(kind="same", text=_joined(after[done : now.start])),
            DiffRun(kind="removed", text=removed.rstrip() if added else removed),
            DiffRun(kind="added", text=added),
        ]
        done = now.stop
    runs.append(DiffRun(kind="same", text=_joined(after[done:])))
    return [run for run in runs if run.text]


def _joined(words: list[str]) -> str:
    return "".join(words).rstrip(" ")


def shortened(run: DiffRun) -> DiffRun:
    """A run, less the middle of a long one that did not change."""
    words = re.findall(r"\S+\s*", run.text)
    if run.kind != "same" or len(words) <= _WORTH_SHORTENING * _CONTEXT:
        return run
    return DiffRun(kind="same", text="".join([*words[:_CONTEXT], "[…] ", *words[-_CONTEXT:]]))
