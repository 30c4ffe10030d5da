"""Writes every page and file of the site, one game at a time."""

from pathlib import Path

from markupsafe import escape

from rulebinder.export.corpus import read_games
from rulebinder.model.settings import Originals, Settings
from rulebinder.publish.markup import paragraphs
from rulebinder.publish.project import Project
from rulebinder.publish.urls import anchor_of, work_url


def publish(
    corpus: Path,
    destination: Path,
    workshop: Path,
    settings: Settings,
    originals: Originals,
    overrides: Path | None = None,
) -> None:
    """Builds the site in `destination`. `overrides` is the archive's own `mkdocs.yml`."""
    project = Project(workshop, settings, overrides)
    home = []
    for documents in read_games(corpus):
        for document in (d for d in documents if d.work.publish):
            url = work_url(document.work.id)
            home.append(f'<p><a href="{url}">{escape(document.work.title)}</a></p>')
            html = "".join(
                f'<div id="{escape(anchor_of(r.id))}" data-record="{escape(r.id)}">'
                + "".join(line.html for line in paragraphs(r.in_force))
                + "</div>"
                for r in document.records
            )
            project.write_page(url, html, heading=document.work.title)
    project.write_page("index.html", "".join(home))
    project.write_page("search.html", '<div id="rb-search"></div>', heading="Search")
    project.build(destination)
