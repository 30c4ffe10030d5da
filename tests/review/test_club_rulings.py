"""A club's own rulings: added by command, shown as unofficial, and switched off."""

import shutil

import docx
import pytest
from archives import RULES, canal_archive, run
from support import document

from rulebinder import Archive
from rulebinder.decisions.schema import Decisions, RulingDecision

TEXT = "Mules <b>never</b> wade.\nOxen may."


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    archive = canal_archive(tmp_path_factory.mktemp("club"))
    flags = ("--house-rule", "--by", "Ada Reed", "--date", "2024-03")
    result = run("-C", archive.path, "decide", "ruling", "rules/7.9", TEXT, *flags)
    assert result.returncode == 0, result.stderr
    archive.build(jobs=1)
    return archive


def test_a_ruling_stands_apart_from_the_wording_in_force(archive):
    rule = archive.rule("rules/7.0")
    assert [(each.record, each.text) for each in rule.rulings] == [("rules/7.9", TEXT)]
    assert "Mules" not in rule.text
    assert "Unofficial house rule (Ada Reed, March 2024)" in archive.show("rules/7.9")


def test_a_reader_switches_rulings_off_for_good(archive, page):
    page.goto((archive.path / "site/works/rules/index.html").as_uri())
    ruling = page.locator('[id="7.9"] .rb-ruling')
    assert TEXT in ruling.inner_text()
    page.get_by_label("Show unofficial rulings").uncheck()
    page.reload()
    assert not ruling.is_visible()
    page.get_by_label("Show unofficial rulings").check()
    assert ruling.is_visible()


@pytest.mark.parametrize("rulings", [True, False])
def test_an_export_has_rulings_unless_told_not_to(archive, tmp_path, rulings):
    archive.export("rules", tmp_path / "rules.docx", rulings=rulings)
    text = "".join(docx.Document(tmp_path / "rules.docx").element.xpath("//w:t/text()"))
    assert ("Mules <b>never</b> wade." in text, "nofficial" in text) == (rulings, rulings)


def test_an_empty_ruling_is_refused(archive, tmp_path):
    copy = Archive(shutil.copytree(archive.path, tmp_path / "copy"))
    result = run("-C", copy.path, "decide", "ruling", "rules/7.9", " ")
    assert (result.returncode, "text: it is empty" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("record", "quote", "holder", "finding"),
    [
        ("book/7.9", "7.9 Towpaths Infantry on", "book/7.9", None),
        ("book/7.8", "Infantry on a towpath", "book/7.9", "moved-decision"),
        ("book/7.9", "7.9 Bridges Carts may cross", None, "stale-decision"),
    ],
)
def test_a_ruling_never_stands_beside_another_rule(record, quote, holder, finding):
    ruling = RulingDecision(record=record, quote=quote, text="No.", by="Ada", when="2024")
    book = document(RULES, Decisions(ruling=[ruling]))
    assert [each.record for each in book.rulings] == [holder] * bool(holder)
    assert [f.code for f in book.findings if "decision" in f.code] == [finding] * bool(finding)
