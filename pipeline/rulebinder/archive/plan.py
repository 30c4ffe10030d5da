"""What an archive holds: its works, where their sources are, and which are built together."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from rulebinder.archive import stored
from rulebinder.archive.decisions import load_decisions
from rulebinder.archive.folders import Folders
from rulebinder.archive.manifest import DECISIONS, files_in, load_work
from rulebinder.archive.report import Report
from rulebinder.archive.sources import Sources
from rulebinder.model.decisions import Decisions
from rulebinder.model.document import Source, Work
from rulebinder.model.errors import SourceError
from rulebinder.model.settings import Settings


@dataclass
class Planned:
    work: Work
    decisions: Decisions = field(default_factory=Decisions)
    sources: list[tuple[Source, Path]] = field(default_factory=list)
    trouble: str | None = None  # why it cannot be built now
    described: bool = True  # false when its manifest could not be read


def load_settings(folders: Folders) -> Settings:
    return stored.load(folders.root / "rulebinder.toml", Settings)


def plan(folders: Folders, sources: Sources, report: Report) -> dict[str, Planned]:
    works = {name: _planned(folders.raw / name, sources, report) for name in folders.work_ids()}
    works = {name: p for name, p in works.items() if p.work.sources or p.trouble}
    for path in files_in(folders.raw):
        report.notices.append(f"{path} is in no work's folder. Run `rulebinder add` on it.")
    for planned in works.values():
        for tie in (tie for tie in _ties(planned.work) if tie not in works):
            report.notices.append(
                f"{planned.work.id} is tied to {tie}, which the archive lacks. "
                "Add that work, or mend the id in work.toml."
            )
    _share_games(works)
    return works


def groups(works: dict[str, Planned]) -> list[list[Planned]]:
    """Works joined by any chain of `amends` and `companions`."""
    neighbours: dict[str, set[str]] = defaultdict(set)
    for name, planned in works.items():
        for tie in (tie for tie in _ties(planned.work) if tie in works):
            neighbours[name].add(tie)
            neighbours[tie].add(name)
    seen: set[str] = set()
    found = []
    for name in (name for name in works if name not in seen):
        members, frontier = {name}, {name}
        while frontier := {n for member in frontier for n in neighbours[member]} - members:
            members |= frontier
        seen |= members
        found.append([works[member] for member in sorted(members)])
    return found


def _ties(work: Work) -> list[str]:
    return [*work.amends, *work.companions]


def _planned(folder: Path, sources: Sources, report: Report) -> Planned:
    planned = Planned(Work(id=folder.name), described=False)
    try:
        planned = Planned(load_work(folder))
        planned.decisions = load_decisions(folder / DECISIONS)
        found = [(source, sources.find(folder.name, source)) for source in planned.work.sources]
    except SourceError as error:
        planned.trouble = str(error)
        report.failures.append(planned.trouble)
        return planned
    planned.sources = [(source, path) for source, path in found if path]
    if missing := [source.file for source, path in found if not path]:
        planned.trouble = (
            f"{folder.name} is not built, as {', '.join(missing)} is neither in its folder nor "
            "on a shelf. If you have it, run `rulebinder add` on it."
        )
        report.notices.append(planned.trouble)
    return planned


def _share_games(works: dict[str, Planned]) -> None:
    """A work that names no game belongs to the game of the works that it is tied to."""
    for group in groups(works):
        members = sorted((planned.work for planned in group), key=lambda work: bool(work.amends))
        game = next((work.game for work in members if work.game), members[0].id)
        for work in members:
            work.game = work.game or game
    titles = {p.work.game: p.work.game_title for p in reversed(works.values()) if p.work.game_title}
    for planned in works.values():
        planned.work.game_title = titles.get(planned.work.game)
