"""Counts errors with ../shared/tools/score_text.py, and how many of them were flagged."""

import json
import re
import runpy
import subprocess
from collections import Counter
from functools import cache
from itertools import groupby

from ocr_programs import CHECKOUT, SHARED
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

FLAG = "\ue000"
_AS_TEXT = """
import sys
from rulebinder.export.text import printed_text
from rulebinder.model.document import Document
print(printed_text(Document.model_validate_json(sys.stdin.read()), furniture=len(sys.argv) > 1))
"""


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


def flags(truth: str, document: dict, furniture: bool = False) -> Counter:
    """Words and flagged words; game-token errors, and those that a flagged word stands for."""
    normalise, game_tokens, edges = (
        scorer()[k] for k in ("normalise", "game_tokens", "TOKEN_EDGES")
    )
    marked = [word for word in normalise(_marked_text(document, furniture)).split() if word != FLAG]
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


def _marked_text(document: dict, furniture: bool) -> str:
    """The text that errors are counted in, with FLAG after each word in doubt."""
    records = {record["id"]: record for record in document["records"]}
    for doubt in sorted(document["doubts"], key=lambda doubt: -doubt["start"]):
        holder, key = _field(records[doubt["record"]], doubt)
        end = doubt["start"] + len(doubt["word"])
        holder[key] = f"{holder[key][:end]}{FLAG}{holder[key][end:]}"
    return _as_text(document, furniture)


def _field(record: dict, doubt: dict) -> tuple:
    """What holds the printed text of a doubtful word's field, and its key there."""
    if doubt["field"] == "table":
        grid = record["printed_table"] or record["table"]
        return [grid["header"], *grid["rows"]][doubt["row"]], doubt["column"]
    names = {
        "number": ["label", "printed_number", "number"],
        "title": ["printed_title", "title"],
        "text": ["printed"],
    }
    return record, next(name for name in names[doubt["field"]] if record[name])


def _as_text(document: dict, furniture: bool) -> str:
    command = [CHECKOUT / ".venv/bin/python", "-X", "utf8", "-c", _AS_TEXT, *["all"] * furniture]
    return subprocess.check_output(command, input=json.dumps(document), encoding="utf-8")
