import json
from typing import TYPE_CHECKING, Annotated

import typer

import rulebinder
from rulebinder.cli.terminal import emit, say

if TYPE_CHECKING:
    from rulebinder.model.finding import Finding
    from rulebinder.model.place import Place


def command(
    context: typer.Context,
    works: Annotated[list[str] | None, typer.Argument(help="Default: every work.")] = None,
    dismissed: Annotated[bool, typer.Option("--all", help="List dismissed ones too.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 if any is open.")] = False,
) -> None:
    """List the faults that the last build found in the rules."""
    by_work = rulebinder.Archive(context.obj).findings(*works or ())
    found = [(work, finding) for work, findings in by_work.items() for finding in findings]
    listed = [(work, finding) for work, finding in found if dismissed or not finding.dismissed]
    if as_json:
        rows = [{"work": work, **finding.model_dump(mode="json")} for work, finding in listed]
        emit(json.dumps(rows, ensure_ascii=False, indent=2))
    elif listed:
        emit("\n\n".join(_described(work, finding) for work, finding in listed))
    still_open = sum(not finding.dismissed for _, finding in found)
    say(f"Findings: {still_open} open, {len(found) - still_open} dismissed.")
    if strict and still_open:
        raise typer.Exit(1)


def _described(work: str, finding: "Finding") -> str:
    heading = [finding.code, finding.record or work, _where(finding.place), finding.id]
    advice = f"Dismissed: {finding.dismissed}" if finding.dismissed else finding.remedy
    return "\n  ".join(filter(None, ["  ".join(filter(None, heading)), finding.message, advice]))


def _where(place: "Place | None") -> str:
    if place is None:
        return ""
    if place.page:
        return f"({place.file}, page {place.page})"
    return f"({place.file})" if place.start is None else f"({place.file}, offset {place.start})"
