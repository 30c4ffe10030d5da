"""Blocks become records."""

from collections.abc import Callable, Sequence

from rulebinder.model.block import Block
from rulebinder.model.document import Work
from rulebinder.model.draft import Draft, DraftRecord
from rulebinder.model.finding import Finding
from rulebinder.structure.contents import mark_contents
from rulebinder.structure.elements import RecordOpener
from rulebinder.structure.headings.sections import open_sections
from rulebinder.structure.headings.unnumbered import mark_headings, with_table_titles
from rulebinder.structure.identity.cover import find_title_heading, opens_with_heading, with_cover
from rulebinder.structure.identity.describe import describe
from rulebinder.structure.ids import assign_ids
from rulebinder.structure.labels import labels_of
from rulebinder.structure.numbering.candidates import find_candidates
from rulebinder.structure.numbering.open_records import open_numbered, with_late_titles
from rulebinder.structure.numbering.schemes import find_schemes
from rulebinder.structure.outlines.chapters import open_chapters
from rulebinder.structure.outlines.rules_or_lists import open_outlines
from rulebinder.structure.prepare.chart_pages import take_inserts, with_inserts
from rulebinder.structure.prepare.layout_tables import without_layout_tables
from rulebinder.structure.prepare.usual_colour import without_usual_colour
from rulebinder.structure.tree.records import gather, is_replacement

# Gives the blocks, with each errata entry's run of them replaced by its record.
EntryFinder = Callable[[Sequence[Block], Work], list[Block | DraftRecord]]


def find_structure(
    blocks: Sequence[Block],
    work: Work,
    find_entries: EntryFinder,
    stated: str = "",
    unmarked: Sequence[Block] = (),
) -> Draft:
    """The work's outline.

    `work` holds only what its manifest says, and `stated` is the title in its file's properties.
    `unmarked` are the blocks before an editor set any page aside: a contents list on such a page
    still shows the headings.
    """
    blocks, inserts = take_inserts(without_usual_colour(blocks))
    blocks, entries = mark_contents(blocks)
    entries = mark_contents(unmarked)[1] if unmarked else entries
    blocks, name = with_cover(mark_headings(blocks, entries))
    elements = list(without_layout_tables(find_entries(blocks, work)))
    labels = labels_of(elements)
    schemes = find_schemes(find_candidates(elements, labels, entries), elements)
    elements, doubted = open_numbered(elements, schemes)
    elements = with_table_titles(
        with_late_titles(open_outlines(open_chapters(elements, labels), labels)), entries
    )
    elements = with_inserts(open_sections(elements, entries), inserts)
    title = find_title_heading(elements)
    is_section = not title and opens_with_heading(elements)
    opening = title.record if title else DraftRecord("section")
    draft = Draft(gather([element for element in elements if element is not title], opening))
    assign_ids(
        draft, work.id, {p.record for p in elements if isinstance(p, RecordOpener) and p.stray}
    )
    _mark_replaced(draft)
    describe(draft, blocks, None if is_section else name, work, stated)
    draft.findings += map(_doubtful_number, doubted)
    return draft


def _mark_replaced(draft: Draft) -> None:
    latest: dict[str, DraftRecord] = {}
    for record in draft.walk():
        if record.kind in ("rule", "paragraph") and (number := record.number.text):
            if number in latest and is_replacement(record):
                latest[number].replaced_by = record.id
            latest[number] = record


def _doubtful_number(record: DraftRecord) -> Finding:
    return Finding(
        code="doubtful-number",
        record=record.id,
        message=f"{record.number.text} may be misread; the sequence proves no other number",
        remedy="Compare it with the page, and correct it if it is wrong.",
        place=record.number.places()[0],
    )
