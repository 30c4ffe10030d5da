"""Whole sheets in several publishers' manners, each as text, a web page and an e-mail."""

import html
import textwrap
import tomllib
from pathlib import Path

import pytest

STYLES = Path(__file__).parent / "styles"
SHEETS = tomllib.loads((STYLES / "sheets.toml").read_text("utf-8"))


def as_web_page(sheet):
    title, *paragraphs = map(html.escape, sheet.strip().split("\n\n"))
    body = "".join(f"<P>{paragraph}\n" for paragraph in paragraphs)
    return f"<HTML><BODY><CENTER><H2>{title}</H2></CENTER>\n{body}</BODY></HTML>"


def as_email(sheet):
    wrapped = (textwrap.fill(line, 62, break_on_hyphens=False) for line in sheet.splitlines())
    head = "From: list@example.org\nSubject: Errata\nDate: Mon, 3 Mar 1997 10:00:00 +0000\n\n"
    return (head + "\n".join(wrapped) + "\n").replace("\n", "\r\n")


def without_blank_lines(sheet):
    return sheet.replace("\n\n", "\n")


def as_dense_email(sheet):
    return as_email(without_blank_lines(sheet))


def name_of(book, record):
    """A table counts as its rule."""
    if record.table:
        record = next(other for other in book.records if other.id == record.parent)
    return record.number or record.title


def wording(text, table):
    return "\n".join(" | ".join(row) for row in table.grid) if table else text


def faults(amended, style, form):
    """What is wrongly changed, and what is missed."""
    result = amended(form(style["sheet"]), rules=(STYLES / style["rules"]).read_text("utf-8"))
    book = result.book
    changed = {name_of(book, record): record for record in result.changed}
    wrong, missed = [], []
    for name, old, new in style["applied"]:
        if not (record := changed.pop(name, None)):
            missed.append(name)
            continue
        now = wording(record.in_force, record.amended_table)
        if now != wording(record.text, record.table).replace(old, new):
            wrong.append((name, now))
    wrong += [(name, record.amended) for name, record in changed.items()]
    targets = {row.target for row in result.errata}
    attached = {name_of(book, record) for record in book.records if record.id in targets}
    return wrong, missed + [name for name in style["unchanged"] if name not in attached], result


@pytest.mark.parametrize("form", [str, as_web_page, as_email, without_blank_lines])
@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_makes_its_edits_and_no_others(amended, name, form):
    wrong, missed, _ = faults(amended, SHEETS[name], form)
    assert (wrong, missed) == ([], [])


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_that_lost_its_paragraphs_makes_no_wrong_edit(amended, name):
    wrong, missed, result = faults(amended, SHEETS[name], as_dense_email)
    assert wrong == []
    assert len(missed) <= min(2, sum(row.status in ("held", "no_target") for row in result.errata))
