"""Counts errors with ../shared/tools/score_text.py, and how many of them were flagged."""

import re
import runpy
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from ocr_programs import SHARED
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

FLAG = "\ue000"


@cache
def scorer() -> dict:
    return runpy.run_path(str(SHARED / "tools/score_text.py"))


def errors(truth: str, output: str, join_hyphens: bool) -> Counter:
    scores = scorer()["score"](truth, output, join_hyphens)
    return Counter(
        {k: scores[k] for k in ("words", "word_errors", "game_tokens", "game_token_errors")}
    )


def without_furniture(text: str, head: str) -> str:
    """A peer's text without running heads and page numbers. Rulebinder must drop its own."""
    pages = []
    for page in text.split("\f"):
        lines = [line for line in page.splitlines() if fuzz.ratio(line.strip(), head) < 80]
        pages.append(re.sub(r"\n\d\s*$", "", "\n".join(lines)))
    return "\n".join(pages)


def flags(truth: str, document: dict) -> Counter:
    """Words and flagged words; game-token errors, and those that a flagged word stands for."""
    normalise, game_tokens, edges = (
        scorer()[k] for k in ("normalise", "game_tokens", "TOKEN_EDGES")
    )
    marked = [
        word for word in normalise("\n".join(_marked_fields(document))).split() if word != FLAG
    ]
    read = [word.replace(FLAG, "").strip(edges) for word in marked]
    true = [word.strip(edges) for word in normalise(truth).split()]
    counts = Counter(words=len(read), flagged=sum(FLAG in word for word in marked))
    for differs, group in groupby(Levenshtein.opcodes(true, read), lambda op: op.tag != "equal"):
        steps = list(group)
        ours = slice(steps[0].dest_start, steps[-1].dest_end)
        theirs = slice(steps[0].src_start, steps[-1].src_end)
        if differs:
            wrong = Levenshtein.distance(game_tokens(true[theirs]), game_tokens(read[ours]))
            counts.update(errors=wrong, caught=min(wrong, sum(FLAG in w for w in marked[ours])))
    return counts


def _marked_fields(document: dict) -> Iterator[str]:
    """The printed text of the body, with FLAG after each word in doubt."""
    doubts = defaultdict(list)
    for doubt in document["doubts"]:
        key = doubt["record"], doubt["field"], doubt["row"], doubt["column"]
        doubts[key].append(doubt["start"] + len(doubt["word"]))
    for record in document["records"]:
        if record["kind"] == "furniture":
            continue
        fields = {
            ("number", None, None): record["printed_number"] or record["number"],
            ("title", None, None): record["printed_title"] or record["title"],
            ("text", None, None): record["printed"],
        }
        if grid := record["printed_table"] or record["table"]:
            for r, row in enumerate([grid["header"], *grid["rows"]]):
                fields |= {("table", r, c): cell for c, cell in enumerate(row)}
        for key, text in fields.items():
            for end in sorted(doubts[record["id"], *key], reverse=True):
                text = f"{text[:end]}{FLAG}{text[end:]}"
            yield text or ""
