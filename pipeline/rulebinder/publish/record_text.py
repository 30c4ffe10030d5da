"""A record or a fix for the terminal: finding it by id, and wording it as plain text."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from rulebinder.editions.lineage import Lineage
from rulebinder.export.cautions import (
    DELETED,
    HELD,
    SUPERSEDED,
    UNCHECKED,
    is_inset,
    lapsed_entries,
)
from rulebinder.export.citation import Citation, cite_fix, cite_record
from rulebinder.export.display.alignment import Alignment
from rulebinder.export.display.layers import View
from rulebinder.export.display.player_words import decision, spoken_date
from rulebinder.export.display.tied_works import TiedWorks
from rulebinder.export.entry_text import entry_wordings
from rulebinder.export.in_force import is_deleted, struck_spans, table_in_force
from rulebinder.export.urls import anchor_of
from rulebinder.model.document import Document
from rulebinder.model.editions import is_one_of_several
from rulebinder.model.erratum import Erratum
from rulebinder.model.errors import UsageError
from rulebinder.model.fix import Fix
from rulebinder.model.ids import work_of
from rulebinder.model.place import Place
from rulebinder.model.record import Record, Table
from rulebinder.model.settings import Settings
from rulebinder.model.tally import LAPSED, STANDINGS, standing_of
from rulebinder.search.words import loose_key, number_key

_SEARCH = "Find its id with `rulebinder search WORDS`."


def find(document: Document, name: str) -> Record | Fix:
    """What an id names. After the work, a printed number will do: `booklet/21`."""
    anchor = anchor_of(name)
    records = {anchor_of(record.id): record for record in document.records}
    if found := records.get(anchor) or next((f for f in document.fixes if f.id == anchor), None):
        return found
    numbered = _numbered(document, number_key(anchor))
    if len(numbered) == 1:
        return numbered[0]
    near = [r.id for r in numbered] or [records[a].id for a in get_close_matches(anchor, records)]
    cause = "more than one record has this number" if numbered else "no record or fix has this id"
    remedy = f"Try {', '.join(near)}." if near else _SEARCH
    raise UsageError(name, cause, remedy)


def _numbered(document: Document, wanted: str) -> list[Record]:
    """The records with a number: as printed, else without padding zeros, else without a letter."""
    keys = [
        (record, number_key(record.number))
        for record in document.records
        if record.number and not record.replaced_by and record.kind != "footnote"
    ]
    return (
        [record for record, key in keys if key == wanted]
        or [record for record, key in keys if loose_key(key) == loose_key(wanted)]
        or [r for r, key in keys if r.kind == "paragraph" and key.partition(".")[2] == wanted]
    )


def citation(document: Document, name: str, settings: Settings, site: Path) -> Citation:
    """Cites a record or a fix. An archive that has no address is cited by its folder."""
    found, work = find(document, name), document.work
    if isinstance(found, Fix):
        cited = cite_fix(found, TiedWorks([document]).records[found.record], work)
    else:
        cited = cite_record(found, work)
    root = settings.url or site.resolve().as_uri()
    return Citation(cited, work, settings.title, root.rstrip("/") + "/")


def described(documents: Sequence[Document], name: str, view: View) -> str:
    """A fix's log entry, or a record with its errata, fixes and references."""
    tied = TiedWorks(sorted(documents, key=lambda document: document.work.id))
    found = find(tied.documents[work_of(name)], name)
    blocks = [_fix(found)] if isinstance(found, Fix) else _record(found, tied, view)
    return "\n\n".join(filter(None, blocks))


def work_named(name: str) -> str:
    if "/" not in name:
        raise UsageError(name, "an id names a work and a record, as in WORK/4.2", _SEARCH)
    return work_of(name)


def _record(record: Record, tied: TiedWorks, view: View) -> Iterator[str]:
    where = "; ".join(dict.fromkeys(map(_place, record.places)))
    yield f"{record.id}  ({record.kind}, {tied.work(record.id).title})"
    lineage, work = Lineage(tied.documents), tied.work(record.id)
    if work.superseded_by:
        successor = lineage.successor(record.id)
        yield f"! {SUPERSEDED}" + (f" This is now {successor}." if successor else "")
    if warning := lapsed_entries(tied.documents[work_of(record.id)]).get(record.id):
        yield f"! {warning}"
    children = [child for child in tied.children[record.id] if child.kind != "furniture"]
    inset = [child for child in children if is_inset(child)]
    for shown in (record, *inset):
        if words := dict.fromkeys(f"“{doubt.word}”" for doubt in tied.doubts[shown.id]):
            yield f"! May be misread: {', '.join(words)}."
        yield from _wording(shown, view)
    yield from (_erratum(erratum, tied) for r in (record, *inset) for erratum in tied.beside(r))
    for ruling in (ruling for r in (record, *inset) for ruling in tied.rulings[r.id]):
        heading = f"{ruling.label} ({ruling.by}, {spoken_date(ruling.when)})"
        yield "\n  ".join([heading, *ruling.text.splitlines()])
    fixes = (fix for fix in tied.fixes[record.id] if fix.kind != "normalisation")
    yield from (_fix(fix) for fix in fixes if fix.status != "rejected")
    links = filter(tied.is_in_force, tied.links[record.id])
    outcomes = (f"{e.target or e.number or ''} ({_status(e)})" for e in tied.errata_of[record.id])
    history = lineage.history(record.id) if is_one_of_several(work) else []
    lists: dict[str, Sequence[str | None]] = {
        "Superseded by": [record.replaced_by],
        "Concerns": [outcome.strip() for outcome in outcomes],
        "Holds": [child.id for child in children if child not in inset],
        "Refers to": [link.target or f"{link.number} ({link.status})" for link in links],
        "Referred to by": record.cited_by,
        "History": [step.record for step in history if len(history) > 1],
        "Source": [where],
    }
    lines = ((label, dict.fromkeys(filter(None, names))) for label, names in lists.items())
    yield "\n".join(f"{label}: {', '.join(names)}" for label, names in lines if names)


def _wording(record: Record, view: View) -> Iterator[str]:
    def layer(printed: str, in_force: str) -> str:
        if view == "changes":
            return _marked(printed, in_force)
        return printed if view == "printed" else in_force

    if record.held_errata:
        yield f"! {HELD} See {', '.join(record.held_errata)}."
    if record.unchecked:
        yield f"! {UNCHECKED}"
    number = layer(record.printed_number or record.number or "", record.number or "")
    title = record.title or ""
    yield f"{number} {layer(record.printed_title or title, record.amended_title or title)}".strip()
    struck = [(style.start, style.end) for style in record.styles if style.style == "struck"]
    unfixing = Alignment.between(record.text, record.printed)
    printed = _struck_marked(record.printed, [unfixing.span(*span) for span in struck])
    yield layer(printed, _struck_marked(record.in_force, struck_spans(record)))
    if is_deleted(record) and view == "in-force":
        yield f"({DELETED})"
    yield layer(_rows(record.printed_table or record.table), _rows(table_in_force(record)))


def _struck_marked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    """The text with ~~ round its struck wording, which must not read as a live rule."""
    for start, end in reversed(spans):
        text = f"{text[:start]}~~{text[start:end]}~~{text[end:]}" if end > start else text
    return text


def _marked(old: str, new: str) -> str:
    """Both wordings in one text, in the notation of `git diff --word-diff`."""
    pieces, done = [], 0
    for start, end, new_start, new_end in Alignment.between(old, new).edits:
        removed, added = old[start:end], new[new_start:new_end]
        pieces += [old[done:start], removed and f"[-{removed}-]", added and f"{{+{added}+}}"]
        done = end
    return "".join(pieces) + old[done:]


def _rows(table: Table | None) -> str:
    return "\n".join("\t".join(row) for row in table.grid) if table else ""


def _status(erratum: Erratum) -> str:
    standing = STANDINGS[standing_of(erratum)].lower()
    return standing + "; cut off in the source" * erratum.cut_off


def _erratum(erratum: Erratum, tied: TiedWorks) -> str:
    sheet = ", ".join(filter(None, [tied.work(erratum.record).title, spoken_date(erratum.date)]))
    lines = entry_wordings(tied.documents[work_of(erratum.record)])[erratum.record].splitlines()
    if standing_of(erratum) in ("held", *LAPSED) and erratum.reason:
        lines.append(f"({erratum.reason})")
    lines.append(decision(erratum))
    heading = f"Erratum {erratum.record}: {_status(erratum)} ({sheet})"
    return "\n  ".join([heading, *filter(str.strip, lines)])


def _fix(fix: Fix) -> str:
    change = f"“{fix.before}”" + (f" → “{fix.after}”" if fix.after != fix.before else "")
    where = f"In {fix.record}" + (f", {_place(fix.place)}" if fix.place else "")
    return (
        f"Fix {work_of(fix.record)}/{fix.id}: {fix.kind}, {fix.status}\n"
        f"  {change}\n  {fix.reason}\n  {where}; by {fix.by} ({fix.origin})"
    )


def _place(place: Place) -> str:
    return place.file + (f", page {place.page}" if place.page else "")
