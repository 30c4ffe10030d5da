"""What an archive holds: its works, where their sources are, and which are built together."""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from rulebinder.archive.cache import Cache
from rulebinder.archive.folders import Folders
from rulebinder.archive.report import Report
from rulebinder.archive.works.manifest import DECISIONS, files_in, load_work
from rulebinder.archive.works.sources import Sources, remembered_checksum
from rulebinder.decisions.file import load_decisions
from rulebinder.decisions.schema import Decisions
from rulebinder.export.corpus import read_document
from rulebinder.model.document import Source, Work
from rulebinder.model.errors import RulebinderError, SourceError
from rulebinder.model.ids import folded, is_device_name
from rulebinder.model.settings import Settings
from rulebinder.read import toml_files


@dataclass
class Planned:
    work: Work
    decisions: Decisions = field(default_factory=Decisions)
    sources: list[tuple[Source, Path]] = field(default_factory=list)
    trouble: str | None = None  # why it cannot be built now


def load_settings(folders: Folders) -> Settings:
    return toml_files.load(folders.settings, Settings)


def plan(folders: Folders, sources: Sources, report: Report) -> dict[str, Planned]:
    works = {name: _planned(folders, name, sources, report) for name in folders.work_ids()}
    works = {name: p for name, p in works.items() if p.work.sources or p.trouble}
    for path in loose_files(folders, works, sources.cache):
        report.notices.append(f"{path} is in no work's folder. Run `rulebinder add` on it.")
    for planned in works.values():
        for tie in (tie for tie in _all_ties(planned.work) if tie not in works):
            report.notices.append(
                f"{planned.work.id} is tied to {tie}, which the archive lacks. "
                "Add that work, or mend the id in work.toml."
            )
    report.notices += _break_circles(works)
    _name_later_editions(works)
    report.notices += _join_games_that_differ_in_case(works)
    _share_games(works)
    report.notices += _unportable_ids(works)
    return works


def loose_files(folders: Folders, works: dict[str, Planned], cache: Cache) -> list[Path]:
    """The files in `raw/` itself of which no work has a copy."""
    known = {source.sha256 for planned in works.values() for source, _ in planned.sources}

    def is_copied(path: Path) -> bool:
        with suppress(SourceError):  # `add` says why it cannot be opened
            return remembered_checksum(path, cache) in known
        return False

    return [path for path in files_in(folders.raw) if not is_copied(path)]


def remember_decisions(folders: Folders, works: dict[str, Planned]) -> None:
    """Keeps each work's decisions, for a later build that cannot read its fixes.toml."""
    for name, planned in works.items():
        Cache(folders.private).put("built", (DECISIONS, name), planned.decisions)


def has_new_decisions(folders: Folders, name: str) -> bool:
    """Whether its fixes.toml says something else than at the last build."""
    built = Cache(folders.private).get("built", (DECISIONS, name))
    try:
        return built is not None and built != load_decisions(folders.work(name) / DECISIONS)
    except SourceError:
        return True


def groups(works: dict[str, Planned]) -> list[list[Planned]]:
    """Works joined by any chain of `amends` and `companions`.

    Editions stay apart, so that the errata of one cannot reach another.
    """
    return _joined(works, _ties)


def _joined(works: dict[str, Planned], ties: Callable[[Work], list[str]]) -> list[list[Planned]]:
    neighbours: dict[str, set[str]] = defaultdict(set)
    for name, planned in works.items():
        for tie in (tie for tie in ties(planned.work) if tie in works):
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


def _all_ties(work: Work) -> list[str]:
    return [*_ties(work), *work.supersedes]


def _planned(folders: Folders, name: str, sources: Sources, report: Report) -> Planned:
    folder = folders.raw / name
    work = decisions = None
    try:
        work = load_work(folder)
        decisions = load_decisions(folder / DECISIONS)
        found = [(source, sources.find(name, source)) for source in work.sources]
    except SourceError as error:
        report.failures.append(str(error))
        # Without its ties and verdicts, a sheet would change the rules that it amends.
        if work is None:
            work = _as_last_built(folders, name)
            work.publish = False  # the manifest may say so
            report.notices.append(f"{name} is kept off the site until its work.toml can be read.")
        decisions = decisions or Cache(folders.private).get("built", (DECISIONS, name))
        return Planned(work, decisions or Decisions(), trouble=str(error))
    planned = Planned(work, decisions)
    listed = {source.file for source in work.sources}
    if unlisted := [path.name for path in files_in(folder) if path.name not in listed]:
        report.notices.append(
            f"{folder} has files that its work.toml does not list, so they are not read: "
            f"{', '.join(unlisted)}. A version that was replaced can stay. "
            f"To read the others, run `rulebinder add FILE... --work {name}`."
        )
    planned.sources = [(source, path) for source, path in found if path]
    if missing := [source.file for source, path in found if not path]:
        planned.trouble = (
            f"{folder.name} is not built, as {', '.join(missing)} is neither in its folder nor "
            "on a shelf. If you have it, run `rulebinder add` on it."
        )
        report.notices.append(planned.trouble)
    return planned


def _as_last_built(folders: Folders, name: str) -> Work:
    with suppress(RulebinderError):
        return read_document(folders.corpus, name).work
    return Work(id=name)


def _break_circles(works: dict[str, Planned]) -> list[str]:
    """Editions that supersede one another would leave none in force."""
    notices: list[str] = []
    while True:
        earlier = {name: p.work.supersedes for name, p in works.items() if p.work.supersedes}
        try:
            TopologicalSorter(earlier).prepare()
        except CycleError as error:
            circle = sorted(set(error.args[1]))
        else:
            return notices
        for work in (works[name].work for name in circle):
            work.supersedes = [name for name in work.supersedes if name not in circle]
        notices.append(
            f"`supersedes` runs in a circle through {', '.join(circle)}, so it is ignored there. "
            "Take it out of the oldest edition's work.toml."
        )


def _name_later_editions(works: dict[str, Planned]) -> None:
    earlier = {name: p.work.supersedes for name, p in works.items() if p.work.supersedes}
    for planned in works.values():
        planned.work.superseded_by = []
    for name in reversed(list(TopologicalSorter(earlier).static_order())):
        for old in (works[old].work for old in earlier.get(name, ()) if old in works):
            later = [name, *works[name].work.superseded_by]
            old.superseded_by = [
                *(n for n in later if n not in old.superseded_by),
                *old.superseded_by,
            ]


def _join_games_that_differ_in_case(works: dict[str, Planned]) -> list[str]:
    """Otherwise their pages would overwrite one another on Windows and macOS."""
    games = {planned.work.game for planned in works.values()}
    usual = {folded(game): game for game in sorted(games)}
    for planned in works.values():
        planned.work.game = usual[folded(planned.work.game)]
    return [
        f"The game {game} is taken to be {usual[folded(game)]}. Spell it so in each work.toml."
        for game in sorted(games - set(usual.values()))
    ]


def _unportable_ids(works: dict[str, Planned]) -> list[str]:
    """Notices for ids, made by hand, that cannot name a folder on every system."""
    alike = Counter(map(folded, works))
    ids = dict.fromkeys([*works, *(planned.work.game for planned in works.values())])
    return [
        f"The id {name} is a device's name on Windows, so the archive cannot be used there. "
        "Choose another."
        for name in ids
        if is_device_name(name)
    ] + [
        f"The id {name} differs from another only in case, so the archive cannot be used on "
        "Windows or macOS. Rename its folder in raw/."
        for name in works
        if alike[folded(name)] > 1
    ]


def _share_games(works: dict[str, Planned]) -> None:
    """A work that names no game belongs to the game of the works that it is tied to."""
    for group in groups(works):
        members = sorted((planned.work for planned in group), key=lambda work: bool(work.amends))
        game = next((work.game for work in members if work.game), "")
        for work in members:
            work.game = work.game or game
    # The first edition names the game, so that a new one moves no page.
    for group in _joined(works, _all_ties):
        members = sorted(
            (p.work for p in group), key=lambda w: (bool(w.amends), bool(w.supersedes))
        )
        game = next((work.game for work in members if work.game), members[0].id)
        for work in members:
            work.game = work.game or game
    titles = {p.work.game: p.work.game_title for p in reversed(works.values()) if p.work.game_title}
    for planned in works.values():
        planned.work.game_title = titles.get(planned.work.game)
