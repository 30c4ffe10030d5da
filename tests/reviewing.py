"""Drafts and small archives for the tests of an editor's decisions."""

import re
from copy import deepcopy
from dataclasses import replace
from itertools import count
from pathlib import Path

from archives import write

from rulebinder import Archive
from rulebinder.archive.editing.workspace import Workspace
from rulebinder.archive.folders import Folders
from rulebinder.correct import correct, revise
from rulebinder.decisions.file import parse_decisions
from rulebinder.decisions.make.proof import Proof
from rulebinder.model.document import Work
from rulebinder.model.draft import Draft, DraftRecord
from rulebinder.model.page import PageInfo
from rulebinder.model.place import Place
from rulebinder.model.traced import Traced
from rulebinder.model.word import Word
from rulebinder.structure.ids import assign_ids

SIGNED = 'by = "An editor"\nwhen = 2026-01-05\nwhy = "Checked."\n'
RULES = """Canal Fight

7.0 MOVEMENT

7.1 Barges. A barge moves three hexes. It may not pass an lock (see 7.9).

7.2 Towpaths. Infantry on a towpath moves four hexes. Cavalry can pass an lock at once.

7.3 Locks. Opening a gate takes a tern. Sluices A sluice drains the hex below it.

7.4 Floods. Roll on this list: Die Depth 1-3 Low 4-6 High water. Then move on.
"""
ERRATA = """Canal Fight Errata

7.1 Barges (optional): Change "three hexes" to "two hexes".

7.2 Towpaths (clarification): Infantry is slower than the rule says.
"""


def toml(table, **values):
    """A decision as a person would type it."""
    lines = [f"{key} = {value!r}".replace("'", '"') for key, value in values.items()]
    return "\n".join([f"[[{table}]]", *lines, SIGNED])


class Bench:
    """An archive of text works."""

    def __init__(self, folder, **works):
        self.archive = Archive(folder / "archive")
        for name, text in works.items():
            ties = ["rules"] if name == "errata" else []
            self.archive.add(write(folder, f"{name}.txt", text), amends=ties, suggest=False)
        self.root = self.archive.path
        self.workspace = Workspace(Folders(self.root))

    def path(self, work):
        return self.workspace.path(work)

    def built(self, work="rules"):
        assert self.archive.build(site=False).failures == []
        return self.archive.document(work)


_positions = count()


def scanned(text, page=1, file="scan.pdf"):
    """Words as OCR gives them. `word?rival` is doubtful, and so is `word?`."""
    words = []
    for token in text.split():
        reading, doubted, rival = token.partition("?")
        top = next(_positions) % 9000 / 10000
        place = Place(file, page, (0.1, top, 0.2, top + 0.01))
        words.append(Word(reading, place, confidence=0.99, doubtful=bool(doubted)))
        words[-1] = replace(words[-1], rival=rival or None)
    return Traced.of_words(words)


def rule(number="", title="", body="", *children, kind="rule", rows=(), line=None):
    def traced(text):
        return text if isinstance(text, Traced) else Traced.of_source(text, "book.txt")

    cells = tuple(tuple(map(traced, row)) for row in rows)
    texts = map(traced, (number, title, body))
    return DraftRecord(kind, *texts, cells, list(children), follows_line=line)


def proof_of(records, text=""):
    """The proof of a draft's records with a fixes.toml. Latin has no word list to wait for."""

    def drafted():
        draft = Draft(deepcopy(list(records)))
        assign_ids(draft, "book")
        return draft

    def revised():
        revise(fresh := drafted(), work, decisions, {}, pages)
        return fresh

    work, draft = Work(id="book", language="lat"), drafted()
    places = (p for r in draft.walk() for _, t in r.texts() for p in t.word_places() if p.page)
    keys = dict.fromkeys((place.file, place.page) for place in places)
    pages = [PageInfo(file=file, page=page, read_by="ocr") for file, page in keys]
    decisions = parse_decisions(text, Path("fixes.toml"))
    document = correct(draft, work, decisions, {}, pages)
    return Proof(document, draft, decisions, [document], "", revised)


def codes(document):
    return [f.code for f in document.findings if f.code.endswith("-decision")]


def letters_read(draft):
    texts = (text.read() for record in draft.walk() for _, text in record.texts())
    return sorted(re.findall(r"[^\W_]", " ".join(texts)))
