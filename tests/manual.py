"""Runs the examples of a page of the manual, as a reader would type them."""

import doctest
import re
import shlex
import sqlite3
import subprocess
import sys
from contextlib import chdir, closing
from pathlib import Path
from urllib.request import urlopen

from typer.testing import CliRunner

from rulebinder.cli import app

BLOCK = re.compile(r'(?ms)^```(\w+)(?: title="(.*?)")?\n(.*?)^```')
SERVERS = {"serve": ["--port", "0"], "review": ["--no-browser"]}


def blocks(page, language):
    return [text for kind, _, text in BLOCK.findall(page.read_text()) if kind == language]


def follow(page, folder):
    """Runs each example in the folder, and says how many there were."""
    runners = {"console": run_commands, "pycon": run_python, "sql": run_query}
    names, count = {}, 0
    with chdir(folder):
        for kind, title, text in BLOCK.findall(page.read_text()):
            if title:  # the lines go at the top of the file that it names
                path = Path(title)
                path.write_text(text + (path.read_text() if path.exists() else ""))
            elif kind in runners:
                runners[kind](text, names)
                count += 1
    return count


def run_commands(text, _names):
    """The lines shown must be printed in their order, among others. `…` stands for any words."""
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", text):
        program, *arguments = shlex.split(command)
        assert program == "rulebinder", command
        if arguments[0] in SERVERS:
            assert "<title>" in served(arguments)
            continue
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == 0, (command, result.output)
        printed = iter(result.output.splitlines())
        for line in shown.splitlines():
            pattern = ".*".join(map(re.escape, line.split("…")))
            assert any(re.fullmatch(pattern, each) for each in printed), (line, result.output)


def served(arguments):
    """The page at the address that a server prints."""
    command = [sys.executable, "-m", "rulebinder", *arguments, *SERVERS[arguments[0]]]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **options) as server:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\d+/\S*", line) for line in server.stdout)
            with urlopen(next(filter(None, found))[0].rstrip(".,")) as page:
                return page.read().decode()
        finally:
            server.terminate()


def run_python(text, names):
    example = doctest.DocTestParser().get_doctest(text, names, "the manual", None, 0)
    assert doctest.DocTestRunner().run(example, clear_globs=False) == (0, len(example.examples))
    names.update(example.globs)


def run_query(text, _names):
    with closing(sqlite3.connect("corpus/rules.sqlite")) as database:
        assert "canal/1.3" in [row[0] for row in database.execute(text)]
