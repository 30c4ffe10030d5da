"""Exports one work of the last build as a rulebook to hand out."""

from pathlib import Path
from typing import get_args

from rulebinder.archive.built import Built
from rulebinder.archive.files import replacing
from rulebinder.archive.folders import Folders
from rulebinder.archive.report import Report
from rulebinder.archive.works.plan import has_new_decisions
from rulebinder.export.display.tied_works import TiedWorks
from rulebinder.export.handout.compose import compose
from rulebinder.export.handout.model import Format, Options, Paper
from rulebinder.export.handout.scope import Coverage
from rulebinder.model.errors import UsageError
from rulebinder.model.faults import explaining


def export(
    folders: Folders, built: Built, work: str, out: Path, to: str | None, options: Options
) -> Report:
    to = to or out.suffix.lower().lstrip(".")
    _check(folders, out, to, options)
    documents = built.with_its_sheets(work)
    scope = Coverage(
        documents[0], TiedWorks(sorted(documents, key=lambda each: each.work.id)), options
    )
    if options.changed and not scope.whole:
        raise UsageError(work, "errata changed none of these rules", "Leave out --changed.")
    if to == "pdf":
        from rulebinder.export.handout.pdf import write_pdf as write
    else:
        from rulebinder.export.handout.word import write_word as write
    with explaining(str(out)):
        data, notices = write(compose(scope, folders.corpus), folders.corpus)
    try:
        with replacing(out.resolve()) as partial:
            partial.write_bytes(data)
    except OSError as error:
        error.filename = str(out)
        raise
    for name in (each.id for each in (scope.work, *scope.sheets)):
        if has_new_decisions(folders, name):
            notices.append(f"{out} lacks the latest decisions on {name}. Build, and export again.")
    if withheld := [each.id for each in (scope.work, *scope.sheets) if not each.publish]:
        notices.append(f"{out} holds {', '.join(withheld)}, which the site withholds.")
    return Report(works=[work], notices=notices)


def _check(folders: Folders, out: Path, to: str, options: Options) -> None:
    formats, papers = get_args(Format), get_args(Paper)
    if to not in formats:
        raise UsageError(str(out), "the format is not known", "Give --to pdf or --to docx.")
    if out.suffix.lower().lstrip(".") in set(formats) - {to}:
        raise UsageError(str(out), f"this is no name for a {to} file", f"End it with .{to}.")
    if options.paper not in papers:
        raise UsageError(options.paper, "there is no such paper", f"Try: {', '.join(papers)}.")
    if options.tracked and to != "docx":
        raise UsageError("--tracked", "only Word has tracked changes", "Give --to docx.")
    if options.tracked and not options.marks:
        raise UsageError("--tracked", "tracked changes are marks", "Leave out --no-marks.")
    if out.is_dir() or (out.exists() and not out.is_file()):
        raise UsageError(str(out), "it is not an ordinary file", "Give the name of a file.")
    if out.resolve().is_relative_to(folders.raw.resolve()):
        raise UsageError(str(out), "raw/ holds the sources", "Write the file somewhere else.")
