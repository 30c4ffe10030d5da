"""Results go to standard output; messages and progress go to standard error."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from rulebinder import Progress, Report

Language = Annotated[
    str | None,
    typer.Option("--lang", metavar="CODE", help="eng, deu or fra. Detected when not given."),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Pages or books at once. Default: one a core."),
]
By = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A name to publish. Else RULEBINDER_EDITOR, or An editor."),
]
Fast = Annotated[bool, typer.Option("--fast", help="Read scans faster and less accurately.")]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SECONDS_BETWEEN_LINES = 2  # of progress in a log, which would otherwise get a line a page


def escaped(text: str) -> str:
    """Control characters in a source or a file name must not drive the terminal."""
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def say(message: str) -> None:
    print(escaped(message), file=sys.stderr)


def say_progress(step: str, done: int, total: int) -> None:
    say(f"{step} ({done} of {total} done)" if total > 1 else step)


def emit(text: str) -> None:
    """Print a result, as UTF-8 whatever the locale."""
    text = escaped(text) if sys.stdout.isatty() else text
    try:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.removesuffix("\n").encode(errors="replace") + b"\n")
        sys.stdout.buffer.flush()
    except OSError as error:
        error.filename = "Standard output"
        raise


def conclude(report: "Report", *summary: str) -> None:
    for line in [*(f"notice: {notice}" for notice in report.notices), *summary]:
        say(line)
    for failure in report.failures:
        say(f"error: {failure}")
    if report.failures:
        raise typer.Exit(1)


@contextmanager
def showing_progress() -> Iterator["Progress"]:
    """A bar on a terminal, and an occasional line in a log."""
    if not sys.stderr.isatty():
        yield _Log()
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn

    step = TextColumn("{task.description}", markup=False)
    columns = (SpinnerColumn(), step, BarColumn(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda name, done, total: bar.update(
            task, description=name, completed=done, total=total
        )


class _Log:
    def __init__(self) -> None:
        self._last = 0.0

    def __call__(self, step: str, done: int, total: int) -> None:
        if done == 0 or time.monotonic() - self._last > _SECONDS_BETWEEN_LINES:
            self._last = time.monotonic()
            say_progress(step, done, total)
