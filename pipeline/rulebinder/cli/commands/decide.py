"""Each command makes the same decisions as the review page."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulebinder.cli.terminal import By, emit, say, say_progress

if TYPE_CHECKING:
    from rulebinder.review.clerk import Clerk

command = typer.Typer(
    help="Settle fixes, readings, errata and findings, and correct the outline, in fixes.toml.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Why = Annotated[str, typer.Option(metavar="TEXT", help="The reason.")]
Ids = Annotated[list[str], typer.Argument(metavar="ID...", help="As `decide list` prints them.")]
Work = Annotated[str, typer.Argument(help="A work's id.")]
Record = Annotated[str, typer.Argument(help="A record's id, such as river-raid/4.2.")]
Like = Annotated[bool, typer.Option("--like", help="Also the like cases in the work's queue.")]
Nth = Annotated[int | None, typer.Option(min=1, help="Which of several matches in the record.")]
Kind = Annotated[str | None, typer.Option(help="section, rule, paragraph, erratum, note, ...")]
Number = Annotated[str | None, typer.Option(help="Its first word, as the number; '' for none.")]
Title = Annotated[str | None, typer.Option(help="Its next words, as the title; '' for none.")]
Parent = Annotated[str | None, typer.Option(metavar="RECORD", help="'' for the top level.")]


def _clerk(context: typer.Context, by: str | None = None, why: str = "") -> "Clerk":
    from rulebinder.archive.folders import Folders
    from rulebinder.review.clerk import Clerk
    from rulebinder.review.desk import Desk

    return Clerk(Desk(Folders(context.obj), say_progress), by, why, say)


@command.command("list")
def list_(
    context: typer.Context,
    work: Annotated[str | None, typer.Argument(help="A work's id. Default: all.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List what waits for a decision, numbers first."""
    rows = _clerk(context).waiting(work)
    if as_json:
        emit(json.dumps(rows, indent=2, ensure_ascii=False))
        return
    for row in rows:
        emit(f"{row['id']}  {row['record'] or row['work']}  {row['summary']}")
        emit(f"    {' · '.join(filter(None, [row['context'], row['reason']]))}")
    say(f"{len(rows)} waiting.")


@command.command()
def accept(
    context: typer.Context, ids: Ids, like: Like = False, by: By = None, why: Why = ""
) -> None:
    """Accept a fix, confirm a doubtful reading, or apply a held erratum."""
    _clerk(context, by, why).settle(ids, "accept", like)


@command.command()
def reject(
    context: typer.Context, ids: Ids, like: Like = False, by: By = None, why: Why = ""
) -> None:
    """Reject a fix, take a doubtful word's other reading, or sign an erratum off unapplied."""
    _clerk(context, by, why).settle(ids, "reject", like)


@command.command()
def edit(
    context: typer.Context,
    item: Annotated[str, typer.Argument(metavar="ID", help="A proposed fix or a doubtful word.")],
    words: Annotated[str, typer.Argument(help="What it should read.")],
    like: Like = False,
    by: By = None,
    why: Why = "",
) -> None:
    """Give other words for a proposed fix or a doubtful reading."""
    _clerk(context, by, why).settle([item], "edit", like, words)


@command.command()
def dismiss(context: typer.Context, ids: Ids, why: Why, like: Like = False, by: By = None) -> None:
    """Set a finding aside, with a reason."""
    _clerk(context, by, why).settle(ids, "dismiss", like)


@command.command()
def fix(
    context: typer.Context,
    record: Record,
    before: Annotated[str, typer.Argument(help="The words as shown in the printed layer.")],
    after: Annotated[str, typer.Argument(help="What they should read.")],
    misreading: Annotated[
        bool, typer.Option("--misreading", help="The page is right, and was read wrongly.")
    ] = False,
    everywhere: Annotated[bool, typer.Option("--everywhere", help="In the whole work.")] = False,
    nth: Nth = None,
    field: Annotated[
        str | None, typer.Option(help="With an empty BEFORE: number, title, text or ROW,COLUMN.")
    ] = None,
    by: By = None,
    why: Why = "",
) -> None:
    """Fix words in a record's number, title, text or cells."""
    clerk = _clerk(context, by, why)
    spot = clerk.spot(record, before, nth or (1 if everywhere else None), field)
    kind, scope = "misreading" if misreading else "misprint", "everywhere" if everywhere else "here"
    clerk.write(record, lambda pen: pen.change(spot, after, kind, scope))


@command.command()
def erratum(
    context: typer.Context,
    record: Record,
    verdict: Annotated[str, typer.Argument(help="apply, hold or attach.")],
    target: Annotated[str | None, typer.Option(metavar="RECORD", help="The rule meant.")] = None,
    old: Annotated[str | None, typer.Option(help="The rule's words that it replaces.")] = None,
    new: Annotated[str | None, typer.Option(help="The words that take their place.")] = None,
    occurrence: Annotated[
        str | None, typer.Option(metavar="'2 of 3'", help="Which of the repeats of --old.")
    ] = None,
    row: Annotated[int | None, typer.Option(help="A cell of a table; the header is 0.")] = None,
    column: Annotated[int | None, typer.Option(help="That cell's column, from 0.")] = None,
    whole_rule: Annotated[
        bool, typer.Option("--whole-rule", help="--new replaces the rule's whole body.")
    ] = False,
    about: Annotated[
        str | None, typer.Option(help="rule, chart, counter, card, map or other.")
    ] = None,
    by: By = None,
    why: Why = "",
) -> None:
    """Settle an errata entry, with its target and wording if need be. Its edits add up."""
    edit = {"old": old, "new": new, "occurrence": occurrence, "row": row, "column": column}
    _clerk(context, by, why).erratum(
        record, verdict, whole_rule, target=target, about=about, **edit
    )


@command.command()
def confirm(
    context: typer.Context,
    subjects: Annotated[
        list[str],
        typer.Argument(metavar="ID...", help="Entries, or a sheet for all that ask for no edit."),
    ],
    by: By = None,
    why: Why = "",
) -> None:
    """Sign errata entries off as they stand."""
    _clerk(context, by, why).confirm(subjects)


@command.command()
def ruling(
    context: typer.Context,
    record: Record,
    text: Annotated[str, typer.Argument(help="What your club has ruled.")],
    house_rule: Annotated[
        bool, typer.Option("--house-rule", help="It departs from the rule.")
    ] = False,
    date: Annotated[str | None, typer.Option(help="When it was made. Default: today.")] = None,
    by: By = None,
) -> None:
    """Set your club's own ruling beside a rule. It is shown as unofficial."""
    kind = "house-rule" if house_rule else "ruling"
    _clerk(context, by).write(record, lambda pen: [pen.club_ruling(record, text, kind, date)])


@command.command("set")
def set_(
    context: typer.Context,
    record: Record,
    kind: Kind = None,
    number: Number = None,
    title: Title = None,
    parent: Parent = None,
    follows: Annotated[
        str | None, typer.Option(metavar="RECORD", help="Move it to just after this record.")
    ] = None,
    by: By = None,
    why: Why = "",
) -> None:
    """Correct a record's kind, number, title, parent or place in the order."""
    fields = {"kind": kind, "number": number, "title": title, "parent": parent, "follows": follows}
    _clerk(context, by, why).write(record, lambda pen: [pen.restructure(record, "set", **fields)])


@command.command()
def split(
    context: typer.Context,
    record: Record,
    words: Annotated[str, typer.Argument(help="The first words of the new record.")],
    kind: Kind = None,
    number: Number = None,
    title: Title = None,
    parent: Parent = None,
    nth: Nth = None,
    by: By = None,
    why: Why = "",
) -> None:
    """Start a new record inside another."""
    clerk = _clerk(context, by, why)
    spot = clerk.spot(record, words, nth)
    fields = {"kind": kind, "number": number, "title": title, "parent": parent}
    clerk.write(record, lambda pen: [pen.restructure_at(spot, "split", **fields)])


@command.command()
def merge(context: typer.Context, record: Record, by: By = None, why: Why = "") -> None:
    """Join a record to the one before it."""
    _clerk(context, by, why).write(record, lambda pen: [pen.restructure(record, "merge")])


@command.command()
def table(
    context: typer.Context,
    record: Record,
    rows: Annotated[
        Path, typer.Argument(help="A file with a line for each row, and tabs or | between cells.")
    ],
    title: Title = None,
    start: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Its first words, if they are not unique.")
    ] = None,
    by: By = None,
    why: Why = "",
) -> None:
    """Deal a record's words into the cells of a table."""
    _clerk(context, by, why).table(record, rows, title, start)


@command.command()
def proofread(
    context: typer.Context,
    subject: Annotated[str, typer.Argument(help="A work's id, or a record's.")],
    page: Annotated[list[int] | None, typer.Option(min=1, help="A page; repeat for more.")] = None,
    file: Annotated[str | None, typer.Option(help="The pages' source, if it has several.")] = None,
    through: Annotated[str | None, typer.Option(metavar="RECORD", help="The last record.")] = None,
    by: By = None,
    why: Why = "",
) -> None:
    """Mark pages, or a run of records, as checked against the source."""
    _clerk(context, by, why).proofread(subject, page or [], file, through)


@command.command()
def pages(
    context: typer.Context,
    work: Work,
    are: Annotated[str, typer.Argument(help="not-rules or picture.")],
    first: Annotated[int, typer.Argument(min=1, help="A page's place in its file, from 1.")],
    last: Annotated[int | None, typer.Argument(min=1, help="The last, if several.")] = None,
    file: Annotated[str | None, typer.Option(help="The pages' source, if it has several.")] = None,
    by: By = None,
    why: Why = "",
) -> None:
    """Take pages out of the rules, or show each as a picture. Their words are kept."""
    _clerk(context, by, why).write(work, lambda pen: [pen.pages(are, first, last, file)])


@command.command()
def undo(
    context: typer.Context,
    work: Work,
    line: Annotated[
        int | None, typer.Option(min=1, help="Where it begins in fixes.toml. Default: the last.")
    ] = None,
) -> None:
    """Take a decision out of a work's fixes.toml, and print it."""
    emit(_clerk(context).undo(work, line))


@command.command()
def follow(context: typer.Context, work: Work) -> None:
    """Give each decision whose words have moved the id of the record that has them now."""
    _clerk(context).follow(work)
