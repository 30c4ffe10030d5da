"""Writes the folder of one work: its text, provenance log, source, look-up and map."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from pathlib import Path
from urllib.parse import quote

from rulebinder.editions.formats import summary
from rulebinder.export.citation import cite_fix, cite_record
from rulebinder.export.urls import UP, anchor_of, doubt_anchor, work_url
from rulebinder.publish.project import Project
from rulebinder.publish.templating import render, render_macro
from rulebinder.publish.views import paragraph_map
from rulebinder.publish.views.work import WorkView

_PANEL = ("panel", "preview", "citation", "details")


def write_work(project: Project, book: WorkView, corpus: Path) -> None:
    for picture in book.evidence.pictures.values():
        project.copy(picture.file, work_url(book.work.id, picture.name))
    for record in book.document.records:
        if record.image:
            project.copy(corpus / record.image, work_url(book.work.id, book.figure_name(record)))
    _write_text(project, book)
    _write_provenance(project, book)
    if "source.html" in book.tabs:
        _write_page(project, book, "source.html", ["source"], anchored=set())
    if "lookup.html" in book.tabs:
        _write_page(project, book, "lookup.html", [*_PANEL, "lookup"])
    if "map.html" in book.tabs:
        _write_page(project, book, "map.html", _PANEL, trees=paragraph_map.trees(book.ways))
    for page, pair in book.game.editions.leading_to(book.work).items():
        context = {"comparison": pair.comparison, "summary": summary(pair.comparison)}
        _write_page(project, book, page, _PANEL, "changes.html", pair=pair, **context)
    _write_data(project, book, "cards", _cards(book))
    _write_data(project, book, "citations", _citations(project, book))


def _write_text(project: Project, book: WorkView) -> None:
    scripts = [*_PANEL, "views", "outline", "print"]
    if len(book.parts) > 1:
        _write_page(project, book, "index.html", ["forward"], template="contents.html")
    for part in book.parts:
        _write_page(project, book, part.page, scripts, template="work.html", part=part)


def _write_provenance(project: Project, book: WorkView) -> None:
    entries = {fix.id: render_macro("log.html", "fix", fix, book) for fix in book.document.fixes}
    for doubt in book.document.doubts:
        entries[doubt_anchor(doubt)] = render_macro("log.html", "doubt", doubt, book)
    _write_page(project, book, "provenance.html", [*_PANEL, "log"], entries=entries)
    _write_data(project, book, "fixes", entries)


def _write_page(
    project: Project,
    book: WorkView,
    page: str,
    scripts: Sequence[str],
    template: str | None = None,
    **context: object,
) -> None:
    work, url = book.work, work_url(book.work.id, quote(page))
    html = render(template or page, book=book, game=book.game, page=page, **context)
    # A bare fragment keeps the reader's view, and does not load the page again.
    html = html.replace(f'href="{UP}{url}#', 'href="#')
    html = html.replace(f'href="{UP}{work_url(work.id, "")}', 'href="')
    is_text = page == "index.html" or page not in book.tabs
    heading = work.title if is_text else f"{book.tabs[page]} · {work.title}"
    project.write_page(url, html, heading, scripts, game=(book.game.id, book.game.title))


def _cards(book: WorkView) -> dict[str, object]:
    """What previews and the look-up show, since a page opened from a folder can fetch no other."""
    records = [record for record in book.document.records if record.kind != "furniture"]
    cards = {anchor_of(r.id): render_macro("record.html", "card", r, book) for r in records}

    def numbers(*kinds: str) -> list[tuple[str, str]]:
        current = (each for each in records if each.kind in kinds and not each.replaced_by)
        return [(each.number, anchor_of(each.id)) for each in current if each.number]

    return {
        "title": book.work.title,
        "cards": cards,
        "paragraphs": numbers("paragraph"),
        "rules": numbers("rule", "section"),
    }


def _citations(project: Project, book: WorkView) -> dict[str, object]:
    work, records = book.work, book.tied.records
    # A record's author and date are its work's, which are given once.
    cited = [astuple(cite_record(record, work))[:-2] for record in book.document.records]
    cited += [astuple(cite_fix(fix, records[fix.record], work)) for fix in book.document.fixes]
    return {
        "archive": project.title,
        "root": project.url,
        "work": work.model_dump(include={"title", "credits", "date"}),
        "cited": {anchor_of(each[0]): each for each in cited},
    }


def _write_data(project: Project, book: WorkView, name: str, data: Mapping[str, object]) -> None:
    """Writes data as a script, the only kind of file that loads from `file://`."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    project.write(work_url(book.work.id, f"{name}.js"), f"Rulebinder.receive({text});\n")
