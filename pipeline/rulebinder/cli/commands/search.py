import json
import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Literal

import typer

import rulebinder
from rulebinder.cli.terminal import emit, escaped, say, say_progress

if TYPE_CHECKING:
    from rulebinder import Result

Kind = Literal["rule", "section", "paragraph", "erratum", "table", "footnote", "note", "figure"]

_PASSAGES_A_LINE = 250  # passages between progress lines; a few seconds' work


def command(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(help="A question, some words or a rule's number.")],
    game: Annotated[str | None, typer.Option(metavar="ID", help="Search only this game.")] = None,
    work: Annotated[str | None, typer.Option(metavar="ID", help="Search only this work.")] = None,
    kind: Annotated[Kind | None, typer.Option(help="Show only such records.")] = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most results.")] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Find rules by number, words or meaning, best first."""
    query = " ".join(words)
    results = rulebinder.Archive(context.obj).search(
        query, game=game, work=work, kind=kind, limit=limit, progress=_say_when_slow
    )
    if as_json:
        emit(json.dumps(list(map(asdict, results)), ensure_ascii=False, indent=2))
    elif not results:
        say(f"Nothing matches “{query}”. Try other words.")
    elif sys.stdout.isatty():
        _print_highlighted(results)
    else:
        emit("\n\n".join(f"{_heading(result)}\n{result.excerpt}".strip() for result in results))


def _say_when_slow(step: str, done: int, total: int) -> None:
    if done % _PASSAGES_A_LINE == 0:
        say_progress(step, done, total)


def _heading(result: "Result") -> str:
    name = " ".join(filter(None, [result.number, result.title]))
    line = "  ".join(filter(None, [result.record, name, f"({result.kind}, {result.work_title})"]))
    return f"{line}\n! {result.caution}" if result.caution else line


def _print_highlighted(results: "list[Result]") -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console()
    for result in results:
        line, end = Text(), 0
        for start, stop in result.highlights:
            line.append(escaped(result.excerpt[end:start]))
            line.append(result.excerpt[start:stop], "reverse")
            end = stop
        line.append(escaped(result.excerpt[end:]))
        console.print(Text(escaped(_heading(result)), "bold"), line, "", sep="\n")
