"""Builds an invented game with its errata, and compares each entry's effect with the key."""

import json
import re
import unicodedata
from typing import NamedTuple

from support import documents


class Outcome(NamedTuple):
    kind: str  # plain, hard, none or component
    result: str  # applied, attached, listed, held, unplaced, UNNOTICED or WRONG
    detail: str

    @property
    def is_best(self):
        best = {"plain": ["applied"], "hard": ["applied", "held"]}
        return self.result in best.get(self.kind, ["attached", "listed", "applied"])

    def __str__(self):
        return f"{self.kind} {self.result}: {self.detail}"


def signed(text):
    """Letters, digits and the signs that change a number."""
    text = re.sub("[–−—]", "-", unicodedata.normalize("NFKC", text or "").casefold())
    return "".join(re.findall(r"[^\W_]|[-+](?=\d)", text))


def outcomes(folder):
    key = json.loads((folder / "key.json").read_text("utf-8"))
    sheets = [
        (folder / name, {"id": f"sheet{nth}", "amends": ["rules"]})
        for nth, name in enumerate(key["sheets"])
    ]
    group = documents((folder / key["rules"], {"id": "rules"}), *sheets)
    records = {record.id: record for document in group for record in document.records}
    rows = [row for document in group for row in document.errata]
    expected = set()
    for entry in key["entries"]:
        own = [row for row in rows if signed(entry["cue"]) in signed(_words(records[row.record]))]
        family = _family(entry, group[0].records)
        expected.update(record.id for record in family)
        peers = [other for other in key["entries"] if _same_place(entry, other)]
        said = repr(_words(records[own[0].record])[:400] if own else entry["cue"])
        made = [(r.target, r.code, [(c.before, c.after) for c in r.changes]) for r in own]
        detail = (
            f"{entry['rule']} {said}\n      {made}\n      {entry.get('cells') or entry['edits']}"
        )
        yield Outcome(entry["kind"], _result(entry, peers, family, own), detail)
    for record in group[0].records:
        if record.id not in expected and _wording([record], True) != _wording([record], False):
            yield Outcome("stray", "WRONG", f"{record.id}: {record.in_force}")


def _words(record):
    return " ".join(filter(None, [record.number, record.title, record.printed]))


def _same_place(entry, other):
    tables = [[cell["table"] for cell in each.get("cells") or []][:1] for each in (entry, other)]
    return tables[0] == tables[1] if any(tables) else entry["rule"] == other["rule"]


def _family(entry, records):
    """The rule with its unnumbered parts, or the tables that have the entry's cells."""
    if cells := entry.get("cells"):
        return [r for r in records if r.table and any(_cell(r.table.grid, c) for c in cells)]
    name = signed(entry["rule"])
    found = [r for r in records if r.kind not in ("erratum", "furniture") and name]
    found = [
        r for r in found if r.number == entry["rule"] or r.id.endswith(f"/{entry['rule']}")
    ] or [r for r in found if signed(r.title) == name]
    for record in records:
        is_part = not record.number or len(record.number) < 3 or not record.title
        if (
            record.kind not in ("erratum", "table")
            and is_part
            and record.parent in [r.id for r in found]
        ):
            found.append(record)
    return found


def _cell(grid, cell):
    rows = [at for at, row in enumerate(grid) if row and signed(row[0]) == signed(cell["row"])]
    columns = [at for at, name in enumerate(grid[0]) if signed(name) == signed(cell["column"])]
    return (rows[0], columns[0]) if rows and columns else None


def _wording(family, amended, cells=()):
    parts = []
    for record in family:
        grid = record.grid_in_force if amended else record.table.grid if record.table else []
        grid = [list(row) for row in grid]
        for cell in cells if grid else ():
            if at := _cell(grid, cell):
                grid[at[0]][at[1]] = cell["new"]
        title = (amended and record.amended_title) or record.title or ""
        parts += [title, record.in_force if amended else record.text, *map(" ".join, grid)]
    return signed(" ".join(parts))


def _wanted(family, entries):
    family = [record.model_copy() for record in family]
    missing = ""
    for old, new in (edit for entry in entries for edit in entry["edits"]):
        words = re.compile(r"\W*".join(map(re.escape, old.split())) or r"\Z")
        if holder := next((record for record in family if words.search(record.text)), None):
            holder.text = words.sub(lambda _, new=new: new, holder.text, count=1)
        else:
            missing += new
    cells = [cell for entry in entries for cell in entry.get("cells") or []]
    return _wording(family, False, cells) + signed(missing)


def _result(entry, peers, family, rows):
    printed, now, wanted = _wording(family, False), _wording(family, True), _wanted(family, peers)
    statuses = {row.status for row in rows}
    is_alone = len(peers) == 1
    if now not in (printed, wanted) and (
        is_alone or (statuses == {"applied"} and not _any_held(family))
    ):
        return "WRONG"
    if wanted != printed and now == wanted:
        return "applied"
    if "held" in statuses:
        return "held"
    if any(row.status == "no_target" and row.about == "rule" for row in rows):
        return "unplaced"
    if not is_alone and statuses == {"applied"}:
        return "applied"
    if not rows or wanted != printed or (entry["kind"] in ("plain", "hard") and not family):
        return "UNNOTICED"
    return "listed" if statuses == {"no_target"} else "attached"


def _any_held(family):
    return any(record.held_errata for record in family)
