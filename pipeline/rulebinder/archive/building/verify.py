"""Checks that the sources and the log give what is published, by building it again."""

import filecmp
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from rulebinder.archive.building.build import build, was_built_fast
from rulebinder.archive.building.withheld import SITE_FOLDERS, may_show_a_work
from rulebinder.archive.editing.workspace import Workspace
from rulebinder.archive.folders import MADE, Folders
from rulebinder.archive.report import Progress, Report
from rulebinder.decisions.anchors import printed_parts
from rulebinder.export.corpus import document_path, games, read_document
from rulebinder.model.document import Document
from rulebinder.model.draft import Draft, Slot
from rulebinder.model.errors import RulebinderError
from rulebinder.model.fix import Fix, apply_fixes
from rulebinder.model.record import Record

_REBUILD = "If raw/ or Rulebinder has changed since the last build, run `rulebinder build`."
_MOST_NAMED = 10  # faults of one work or folder; more would bury the other messages


@dataclass(frozen=True)
class _ScratchFolders(Folders):
    """The archive's `raw/`, with everything that a build makes kept somewhere else."""

    elsewhere: Path

    @property
    def corpus(self) -> Path:
        return self.elsewhere / "corpus"

    @property
    def site(self) -> Path:
        return self.elsewhere / "site"

    @property
    def ignore_rules(self) -> Path:
        return self.elsewhere / "ignore"

    @property
    def attributes(self) -> Path:
        return self.elsewhere / "attributes"

    @property
    def private(self) -> Path:
        return self.elsewhere / "private"

    @property
    def cache(self) -> Path:
        return self.elsewhere / "cache"


def verify(folders: Folders, *, reread: bool, fast: bool, progress: Progress) -> Report:
    """Builds the archive again from its sources. Only OCR is reused, unless `reread` is set."""
    folders.require_archive()
    published = [work for works in games(folders.corpus).values() for work in works]
    with TemporaryDirectory(prefix="rulebinder-") as folder:
        scratch = _ScratchFolders(folders.root, Path(folder))
        if not reread and (folders.cache / "pages").is_dir():
            shutil.copytree(folders.cache / "pages", scratch.cache / "pages")
        has_site = any(
            (folders.site / name).exists() for name in ("index.html", MADE, *SITE_FOLDERS)
        )
        fast = fast or was_built_fast(folders)
        built = build(
            scratch, site=has_site, jobs=None, fast=fast, scheduler=None, progress=progress
        )
        report = Report(failures=built.failures)
        workspace = Workspace(scratch)
        for work in sorted({*published, *built.works}):
            faults = list(_faults(work, folders, workspace, built))
            report.failures += faults[:_MOST_NAMED]
            report.works += [] if faults else [work]
        absent = [p.trouble for name, p in workspace.works().items() if name not in published]
        report.notices += [
            trouble for trouble in absent if trouble and trouble not in built.failures
        ]
        if not report.failures:
            report.failures += _differences(scratch.corpus, folders.corpus, report)
            if has_site:
                report.failures += _differences(scratch.site, folders.site, report, may_show_a_work)
    return report


def _faults(work: str, folders: Folders, workspace: Workspace, built: Report) -> Iterator[str]:
    if work not in built.works:
        planned = workspace.works().get(work)
        cause = planned.trouble if planned and planned.trouble not in built.failures else None
        yield f"{work} is published, but its sources cannot be checked. {cause or ''}".strip()
        return
    try:
        published, proof = read_document(folders.corpus, work), workspace.proof(work)
    except RulebinderError as error:
        yield str(error)
        return
    path = document_path(folders.corpus, work)
    if published.work.sources != proof.document.work.sources:
        yield f"{path}: its sources' checksums are not those in work.toml. {_REBUILD}"
        return
    fresh = read_document(workspace.folders.corpus, work)  # unlike the proof, it has the figures
    faults = list(replay(proof.draft, published)) or list(_unexplained(published, fresh))
    yield from (f"{path}: {fault}. {_REBUILD}" for fault in faults)


def replay(draft: Draft, published: Document) -> Iterator[str]:
    """Where the published log, applied to what was read, does not give the published text."""
    read = {(r.id, slot): text.read() for r in draft.walk() for slot, text in r.texts()}
    printed = {(part.record, part.slot): part.text for part in printed_parts(published.records)}
    shown = {(p.record, p.slot): p.text for p in printed_parts(map(_as_shown, published.records))}
    log: dict[tuple[str, Slot], list[Fix]] = defaultdict(list)
    for fix in published.fixes:
        if fix.status == "applied" and fix.before != fix.after:
            log[fix.record, Slot(fix.field, fix.row, fix.column)].append(fix)
    for address in dict.fromkeys([*read, *printed, *shown, *log]):
        record, slot = address
        name = f"row {slot.row}, column {slot.column}" if slot.field == "table" else slot.field
        if address not in read or address not in printed:
            yield f"{record} ({name}) is not in both the source and the corpus"
            continue
        try:
            on_paper = apply_fixes(read[address], (f for f in log[address] if f.changes_reading))
            text = apply_fixes(on_paper, (f for f in log[address] if not f.changes_reading))
        except ValueError as error:
            yield f"a logged fix does not match: {error}"
            continue
        if (on_paper, text) != (printed[address], shown.get(address)):
            yield f"the source and the log do not give the published {name} of {record}"


def _as_shown(record: Record) -> Record:
    corrected = dict.fromkeys(["printed_number", "printed_title", "printed_table"])
    return record.model_copy(update={**corrected, "printed": record.text})


def _unexplained(published: Document, fresh: Document) -> Iterator[str]:
    """The first place where the published fixes, records or errata differ from a fresh build."""
    for name in ("fixes", "records", "errata"):
        ours, theirs = getattr(published, name), getattr(fresh, name)
        for one, other in zip(ours, theirs, strict=False):
            if one != other:
                subject = getattr(one, "record", None) or one.id
                yield f"its {name} differ at {subject} from what the sources and fixes.toml give"
                return
        if len(ours) != len(theirs):
            yield f"it has {len(ours)} {name}, but the sources and fixes.toml give {len(theirs)}"
            return


def _differences(
    fresh: Path, published: Path, report: Report, is_ours: Callable[[str], bool] = lambda _: False
) -> list[str]:
    """A fault for each changed or missing file, and each extra one whose name `is_ours`."""
    made, present = _files(fresh), _files(published)
    left_over = {name for name in present - made if is_ours(name.as_posix())}
    report.notices += [
        f"{published / name} was not made by a build."
        for name in sorted(present - made - left_over)
    ]
    faults = [
        f"{published / name}: it is {'changed' if name in present else 'missing'}. {_REBUILD}"
        for name in sorted(made - {Path(MADE)})
        if name not in present or not filecmp.cmp(fresh / name, published / name, shallow=False)
    ]
    faults += [
        f"{published / name}: no published work gives it. Run `rulebinder build`."
        for name in sorted(left_over)
    ]
    more = [f"{len(faults) - _MOST_NAMED} more files of {published} differ."]
    return faults[:_MOST_NAMED] + more * (len(faults) > _MOST_NAMED)


def _files(folder: Path) -> set[Path]:
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != ".gitkeep")
    return {path.relative_to(folder) for path in paths}
