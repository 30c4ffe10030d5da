"""Each command makes the same decisions as the review page."""

import json
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

import rulebinder
from rulebinder.cli.terminal import By, emit, say, say_progress
from rulebinder.model.errors import UsageError
from rulebinder.model.ids import work_of

if TYPE_CHECKING:
    from rulebinder import Archive, Editing, Outcome

command = typer.Typer(
    help="Settle fixes, readings, errata and findings, and correct the outline, in fixes.toml.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

_LISTED = ("id", "work", "kind", "record", "summary", "context", "reason")  # keys of `list --json`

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


def _editing(
    context: typer.Context, subject: str, by: str | None = None, why: str = ""
) -> "Editing":
    """`subject` is the id of a work or of one of its records."""
    return _archive(context).edit(work_of(subject), by=by, why=why, progress=say_progress)


def _archive(context: typer.Context) -> "Archive":
    """One for the whole command, so that each work is read once."""
    archive: Archive = context.meta.setdefault("archive", rulebinder.Archive(context.obj))
    return archive


def _by_work(context: typer.Context, ids: list[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for name in ids:
        found[_archive(context).queue_item(name, progress=say_progress).work].append(name)
    return found


def _scope(like: bool) -> Literal["here", "like"]:
    return "like" if like else "here"


def _say_effects(outcome: "Outcome") -> None:
    for line in [*outcome.effects, *(f"warning: {warning}" for warning in outcome.warnings)]:
        say(line)


def _report(editing: "Editing", outcome: "Outcome") -> None:
    _say_effects(outcome)
    count = len(outcome.written)
    decisions = f"{count} {'decision' if count == 1 else 'decisions'}"
    say(f"Wrote {decisions} to {editing.path}. Run `rulebinder build` to publish.")


@command.command("list")
def list_(
    context: typer.Context,
    work: Annotated[str | None, typer.Argument(help="A work's id. Default: all.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List what waits for a decision, numbers first."""
    statuses = [] if work else _archive(context).works()
    for trouble in filter(None, (status.trouble for status in statuses)):
        say(f"notice: {trouble}")
    names = [work] if work else [status.id for status in statuses if not status.trouble]
    items = [item for name in names for item in _editing(context, name).queue()]
    if as_json:
        rows = [{key: getattr(item, key) for key in _LISTED} for item in items]
        emit(json.dumps(rows, indent=2, ensure_ascii=False))
        return
    for item in items:
        emit(f"{item.id}  {item.record or item.work}  {item.summary}")
        emit(f"    {' · '.join(filter(None, [item.context, item.reason]))}")
    say(f"{len(items)} waiting.")


@command.command()
def accept(
    context: typer.Context, ids: Ids, like: Like = False, by: By = None, why: Why = ""
) -> None:
    """Accept a fix, confirm a doubtful reading, or apply a held erratum."""
    for work, items in _by_work(context, ids).items():
        editing = _editing(context, work, by, why)
        _report(editing, editing.accept(*items, scope=_scope(like)))


@command.command()
def reject(
    context: typer.Context, ids: Ids, like: Like = False, by: By = None, why: Why = ""
) -> None:
    """Reject a fix, take a doubtful word's other reading, or sign an erratum off unapplied."""
    for work, items in _by_work(context, ids).items():
        editing = _editing(context, work, by, why)
        _report(editing, editing.reject(*items, scope=_scope(like)))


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
    [work] = _by_work(context, [item])
    editing = _editing(context, work, by, why)
    _report(editing, editing.correct(item, words, scope=_scope(like)))


@command.command()
def dismiss(context: typer.Context, ids: Ids, why: Why, like: Like = False, by: By = None) -> None:
    """Set a finding aside, with a reason."""
    for work, items in _by_work(context, ids).items():
        editing = _editing(context, work, by, why)
        _report(editing, editing.dismiss(*items, scope=_scope(like)))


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
    editing = _editing(context, record, by, why)
    spot = editing.locate(record, before, nth=nth or (1 if everywhere else None), field=field)
    _report(
        editing,
        editing.fix(
            spot, after, misreading=misreading, scope="everywhere" if everywhere else "here"
        ),
    )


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
    editing = _editing(context, record, by, why)
    _report(
        editing,
        editing.settle(
            record,
            verdict,
            target=target,
            old=old,
            new=new,
            occurrence=occurrence,
            row=row,
            column=column,
            whole_rule=whole_rule,
            about=about,
        ),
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
    by_work: dict[str, list[str]] = defaultdict(list)
    for subject in subjects:
        by_work[work_of(subject)] += (
            [subject]
            if "/" in subject
            else _editing(context, subject).snapshot().entries_to_confirm()
        )
    for work, entries in by_work.items():
        editing = _editing(context, work, by, why)
        _report(editing, editing.confirm(*entries))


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
    editing = _editing(context, record, by)
    _report(editing, editing.add_ruling(record, text, house_rule=house_rule, date=date))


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
    editing = _editing(context, record, by, why)
    _report(
        editing,
        editing.restructure(
            record, "set", kind=kind, number=number, title=title, parent=parent, follows=follows
        ),
    )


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
    editing = _editing(context, record, by, why)
    spot = editing.locate(record, words, nth=nth)
    _report(
        editing,
        editing.restructure(spot, "split", kind=kind, number=number, title=title, parent=parent),
    )


@command.command()
def merge(context: typer.Context, record: Record, by: By = None, why: Why = "") -> None:
    """Join a record to the one before it."""
    editing = _editing(context, record, by, why)
    _report(editing, editing.restructure(record, "merge"))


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
    """Arrange a record's words as the cells of a table."""
    editing = _editing(context, record, by, why)
    _report(editing, editing.table_from_file(record, rows, title=title, start=start))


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
    editing = _editing(context, subject, by, why)
    if page:
        _report(editing, editing.proofread_pages(*page, file=file))
    elif "/" in subject:
        _report(editing, editing.proofread_records(subject, through))
    else:
        raise UsageError(subject, "nothing is named", "Give --page, or a record's id.")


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
    editing = _editing(context, work, by, why)
    _report(editing, editing.mark_pages(are, first, last, file=file))


@command.command()
def undo(
    context: typer.Context,
    work: Work,
    line: Annotated[
        int | None, typer.Option(min=1, help="Where it begins in fixes.toml. Default: the last.")
    ] = None,
) -> None:
    """Take a decision out of a work's fixes.toml, and print it."""
    editing = _editing(context, work)
    _say_effects(outcome := editing.undo(line))
    say(f"Removed this from {editing.path}:")
    emit(outcome.removed[0])


@command.command()
def follow(context: typer.Context, work: Work) -> None:
    """Give each decision whose words have moved the id of the record that has them now."""
    editing = _editing(context, work)
    say(f"Updated {len(editing.follow().written)} in {editing.path}.")
