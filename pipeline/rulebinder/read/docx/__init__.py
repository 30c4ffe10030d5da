"""Word documents in the DOCX format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rulebinder.model.block import Block, Content
from rulebinder.model.errors import LimitError, SourceError
from rulebinder.model.finding import Finding
from rulebinder.read.docx.embedded import read_embedded
from rulebinder.read.docx.notes import Notes
from rulebinder.read.docx.package import DocxPackage
from rulebinder.read.docx.runs import AnchoredContent, Runs, look_of
from rulebinder.read.docx.styles import DocxStyles, Numbering, is_on, setting
from rulebinder.read.lines.line import SourceLine
from rulebinder.read.lines.styled_text import StyledText, TextStyle, is_deleted
from rulebinder.read.markup import flow
from rulebinder.read.markup.page_margins import Section, blocks_in, blocks_with_margins
from rulebinder.read.markup.zipped import Element, Zipped, text_in, value, whole
from rulebinder.read.omissions import Omitted

_TWIPS_PER_EM = 220  # twips; the em of 11-point type
_BODY_OUTLINE_LEVEL = 9  # Word's level for body text
_MOST_SKIPPED = 100  # cells; bounds what a damaged file can ask for


def read_docx(zipped: Zipped, is_embedded: bool = False) -> Content:
    """A document's content. One that `is_embedded` has its own embedded ones only reported."""
    package = DocxPackage(zipped)
    reader = _DocxReader(package, is_embedded)
    sections = reader.sections()
    for kind, what in (("comments", "comments"), ("diagramData", "words in a drawing")):
        paragraphs = (each for part in package.related(kind) for each in part.iter("p"))
        reader.omitted.texts[what] += [text_in(each, "t") for each in paragraphs]
    findings = reader.omitted.findings(zipped.name) + reader.findings
    core = "docProps/core.xml"
    title = zipped.xml(core).findtext("title") if core in zipped.parts else None
    return Content(blocks_with_margins(sections), findings=findings, title=title or "")


class _DocxReader:
    def __init__(self, package: DocxPackage, is_embedded: bool) -> None:
        self.package, self.file, self.is_embedded = package, package.name, is_embedded
        self.omitted = Omitted()
        self.findings: list[Finding] = []  # of embedded documents
        self.styles = DocxStyles(package)
        self.numbering = Numbering(package, self.styles)
        self.notes = Notes(package)
        self.runs = Runs(self.styles, self.notes, self.omitted)
        self.table_depth = 0
        self.section_ends: list[tuple[int, Element]] = []  # a count of lines, and its settings

    def sections(self) -> list[Section]:
        """A header or a footer goes to the first section that names it, or else to the last."""
        margins = [
            (kind, keys, blocks_in(self.lines(part, flow.FURNITURE)))
            for kind in ("header", "footer")
            for keys, part in self.package.related_by_keys(kind)
        ]
        body = self.lines(self.package.body, flow.TEXT)
        bounds = [0, *(end for end, _ in self.section_ends), len(body)]
        sections = [Section(body[start:end]) for start, end in pairwise(bounds)]
        users = {
            reference.get("id"): section
            for section, (_, settings) in reversed(
                [*zip(sections, self.section_ends, strict=False)]
            )
            for reference in settings
        }
        for kind, keys, blocks in margins:
            section = next((users[key] for key in keys if key in users), sections[-1])
            (section.heads if kind == "header" else section.feet).extend(blocks)
        return sections

    def lines(self, container: Element, form: Block) -> list[SourceLine]:
        lines: list[SourceLine] = []
        joined: list[Element] = []
        elements = list(_children(container, "p", "tbl", "altChunk"))
        for element, following in zip(elements, [*elements[1:], None], strict=False):
            if element.tag == "p":
                joined.append(element)
                if following is not None and following.tag == "p" and _runs_on(joined):
                    continue
                lines += self._paragraph(joined, form)
                joined = []
            else:
                lines += (
                    self._table(element, form) if element.tag == "tbl" else self._embedded(element)
                )
            if not self.table_depth:  # notes and boxes follow the paragraph or table that has them
                lines += self._anchored(form)
            if container is self.package.body:
                self.section_ends += [(len(lines), s) for s in element.iterfind("pPr/sectPr")]
        return lines

    def _anchored(self, form: Block) -> list[SourceLine]:
        anchored, self.runs.anchored = self.runs.anchored, AnchoredContent()
        lines: list[SourceLine] = []
        for mark, note in anchored.notes:
            pieces = [StyledText(mark, TextStyle(raised=True))]
            for paragraph in _children(note, "p"):
                styles = self.styles.of_paragraph(paragraph)
                pieces += [StyledText(" "), *self.runs.read(paragraph, styles)]
            lines += flow.paragraph(pieces, self.file, Block("footnote")) + self._anchored(form)
        for box in anchored.boxes:
            lines += self.lines(box, replace(form, aside=True))
        return lines + [line for each in anchored.objects for line in self._embedded(each)]

    def _embedded(self, reference: Element) -> list[SourceLine]:
        data = None if self.is_embedded else self.package.take_embedded(reference.get("id"))
        content, what = None, reference.get("ProgID", "its text")
        try:
            content = read_embedded(data, self.file) if data else None
        except LimitError:
            raise
        except SourceError as error:
            what = error.cause
        if content is None:
            self.omitted.texts["an embedded document"].append(what)
            return []
        self.findings += content.findings
        return [SourceLine(block=block) for block in content.blocks]

    def _paragraph(self, joined: list[Element], form: Block) -> list[SourceLine]:
        """One paragraph as it shows, which may be several whose marks do not."""
        pieces: list[StyledText] = []
        shape: list[Element] = []  # the part that has the number, and its styles
        marker, depth = "", 0
        for paragraph in joined:
            owners = [paragraph, *self.styles.of_paragraph(paragraph)]
            self.runs.fields.rank = _rank(owners)
            pieces += self.runs.read(paragraph, owners[1:])
            # Word does not count a paragraph that a tracked change has deleted.
            own = self.numbering.marker(owners, counts=not _has_deleted_mark(paragraph))
            if not shape or (own[0] and (not marker or _has_deleted_mark(shape[0]))):
                shape, (marker, depth) = owners, own
            if paragraph.find("pPr/sectPr") is not None:
                self.notes.end_section()
        first = next((piece for piece in pieces if piece.text.strip()), None)
        form = _form(shape, form, "".join(p.text for p in pieces if not p.look.deleted).split())
        is_hidden = is_on(shape[:1], "pPr/rPr/vanish") or is_on(shape[1:], "rPr/vanish")
        if marker and (first or not (marker == "•" or is_hidden)):
            deleted = _has_deleted_mark(shape[0]) and (not first or is_deleted(pieces))
            look = first.look if first else look_of(shape[1:])
            look = replace(
                look, struck=deleted, deleted=deleted, inserted=False, raised=False, lowered=False
            )
            pieces.insert(0, StyledText(f"{marker} ", look))
            form = flow.numbered_form(marker, form, depth)
        return flow.paragraph(pieces, self.file, form)

    def _table(self, table: Element, form: Block) -> list[SourceLine]:
        self.table_depth += 1
        rows = [
            [
                *[flow.MarkupCell()] * min(whole(value(row, "trPr/gridBefore")), _MOST_SKIPPED),
                *(
                    flow.MarkupCell(self.lines(cell, form), whole(value(cell, "tcPr/gridSpan"), 1))
                    for cell in _children(row, "tc")
                ),
            ]
            for row in _children(table, "tr")
        ]
        self.table_depth -= 1
        if form.kind == "furniture":
            return [line for row in rows for cell in row for line in cell.lines]
        return flow.table(rows)


def _children(container: Element, *tags: str) -> Iterator[Element]:
    """Children with these tags, out of any content control or the like that wraps them."""
    for child in container:
        if child.tag in tags:
            yield child
        else:
            yield from _children(child, *tags)


def _runs_on(joined: Sequence[Element]) -> bool:
    """Whether these paragraphs show words, and the mark that would end them does not show."""
    last = joined[-1:]
    is_hidden = is_on(last, "pPr/rPr/vanish") and not is_on(last, "pPr/rPr/specVanish")
    return (is_hidden or _has_deleted_mark(joined[-1])) and any(
        text_in(run, "t").strip() and not is_on([run], "rPr/vanish")
        for run in joined[0].iter("r")
        if not list(run.iterancestors("del", "moveFrom"))
    )


def _has_deleted_mark(paragraph: Element) -> bool:
    in_deleted_row = any(row.find("trPr/del") is not None for row in paragraph.iterancestors("tr"))
    return in_deleted_row or any(
        paragraph.find(f"pPr/rPr/{t}") is not None for t in ("del", "moveFrom")
    )


def _rank(owners: Sequence[Element]) -> int:
    """A heading's level from 1, or 0."""
    named = re.fullmatch(r"heading (\d)", (setting(owners[1:2], "name") or "").lower())
    usual = int(named[1]) - 1 if named else _BODY_OUTLINE_LEVEL
    level = whole(setting(owners, "pPr/outlineLvl"), usual)
    return level + 1 if 0 <= level < _BODY_OUTLINE_LEVEL else 0


def _form(owners: Sequence[Element], form: Block, words: Sequence[str]) -> Block:
    style = (setting(owners[1:2], "name") or "").lower()
    # An entry ends with its page. A rule that was typed under the list may have kept its style.
    is_entry = re.fullmatch(r"toc \d", style) and not (words and words[-1].endswith("."))
    if form.kind == "furniture" or is_entry:
        return flow.FURNITURE
    indent = setting(owners, "pPr/ind", "left") or setting(owners, "pPr/ind", "start")
    form = replace(
        form,
        centred=setting(owners, "pPr/jc") == "center",
        indent=round(max(whole(indent), 0) / _TWIPS_PER_EM, 1),
    )
    return flow.heading_form(form, _rank(owners), words)
