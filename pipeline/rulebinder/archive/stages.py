"""The stages in order, from sources to finished documents."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from rulebinder.check import check
from rulebinder.correct import correct
from rulebinder.decisions.apply.errata import follow_errata
from rulebinder.decisions.apply.pages import set_pages_aside
from rulebinder.decisions.apply.rulings import add_rulings
from rulebinder.decisions.notices import stale
from rulebinder.decisions.schema import Decisions, GlyphDecision
from rulebinder.errata import amend
from rulebinder.errata.split import find_entries
from rulebinder.layout import lay_out
from rulebinder.model.block import Block, Content
from rulebinder.model.document import Document, Source, Work
from rulebinder.model.draft import Draft
from rulebinder.model.finding import Finding
from rulebinder.model.page import Page, PageInfo, ScanJob
from rulebinder.read import read_file
from rulebinder.read.unnamed_glyphs import name_glyphs
from rulebinder.references import link
from rulebinder.structure import find_structure

# Turns jobs into pages, in order. The number is how many pages there are.
PageReader = Callable[[Iterable[Page | ScanJob], int], Iterator[Page]]
FileReader = Callable[[Path, str, str], Content]  # as `read_file`


@dataclass(slots=True)
class WorkContent:
    """All of a work's sources, read."""

    blocks: list[Block] = field(default_factory=list)
    pages: list[PageInfo] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    title: str = ""  # in the first file's properties
    unmarked: list[Block] = field(default_factory=list)  # if an editor has set pages aside


def read_work(
    sources: Sequence[tuple[Source, Path]],
    language: str | None,
    fast: bool,
    read_pages: PageReader,
    glyphs: Sequence[GlyphDecision] = (),
    read: FileReader = read_file,
) -> WorkContent:
    """Page images that follow one another are laid out together, so paragraphs can run on."""
    whole = WorkContent()
    waiting: list[Iterable[Page | ScanJob]] = []
    page_count = 0
    unnamed: set[str] = set()

    def lay_out_waiting() -> None:
        nonlocal page_count
        items = (
            replace(item, language=language, fast=fast) if isinstance(item, ScanJob) else item
            for pages in waiting
            for item in pages
        )
        pages = list(read_pages(items, page_count))
        unnamed.update(name_glyphs(pages, glyphs))
        whole.blocks += lay_out(pages)
        whole.pages += [page.info for page in pages]
        whole.findings += [finding for page in pages for finding in page.findings]
        waiting.clear()
        page_count = 0

    for source, path in sources:
        content = read(path, source.file, source.sha256)
        if content.blocks and waiting:
            lay_out_waiting()
        whole.blocks += content.blocks
        whole.findings += content.findings
        whole.title = whole.title or content.title
        if content.page_count:
            waiting.append(content.pages)
            page_count += content.page_count
    if waiting:
        lay_out_waiting()
    cause = "The work has no such glyph, or it has a name now."
    whole.findings += [stale(each, None, cause) for each in glyphs if each.glyph not in unnamed]
    return whole


def mark_pages(whole: WorkContent, decisions: Decisions) -> None:
    if decisions.pages:
        whole.unmarked = whole.blocks
        whole.blocks, whole.findings = set_pages_aside(
            whole.blocks, whole.pages, whole.findings, decisions.pages
        )


def draft_work(whole: WorkContent, work: Work) -> Draft:
    draft = find_structure(whole.blocks, work, find_entries, whole.title, whole.unmarked)
    draft.findings[:0] = whole.findings
    return draft


def correct_work(
    draft: Draft, pages: list[PageInfo], work: Work, decisions: Decisions, usage: Mapping[str, int]
) -> Document:
    """The document with its fixes. What the manifest leaves out is taken from the draft."""
    described = work.model_copy(
        update={
            "title": work.title or draft.title or work.id,
            "game": work.game or work.id,
            "game_title": work.game_title
            or (draft.game_title if work.game in ("", work.id) else None),
            "edition": work.edition or draft.edition,
            "publisher": work.publisher or draft.publisher,
            "designer": work.designer or draft.designer,
            "kind": work.kind or draft.kind,
            "date": work.date or draft.date,
            "language": work.language or draft.language,
        }
    )
    return correct(draft, described, decisions, usage, pages)


def tie_together(group: Sequence[Document], decisions: Mapping[str, Decisions]) -> None:
    """Errata go first, because the wording that they bring in has references too."""
    amend(group, {d.work.id: follow_errata(d, decisions[d.work.id]) for d in group})
    link(group)
    for document in group:
        add_rulings(document, decisions[document.work.id].ruling)
        check(document, decisions[document.work.id], group)
