"""Marks, views and maps never add or lose a word."""

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebinder.export.display.layers import compared
from rulebinder.publish.html.elements import marked
from rulebinder.publish.html.markup import HtmlMark, inline, paragraphs
from rulebinder.publish.views import paragraph_map

PIECES = ["ford", "weir", "1.", "-", "•", " ", "\n", "\n\n", "<b>", "&lt;", '"', "é", "😀"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


def parsed(html):
    return lxml.html.fragment_fromstring(f"<div>[{html}]</div>")


def text_of(element):
    return element.text_content()[1:-1]


@given(TEXTS, st.data())
def test_any_overlapping_marks_leave_the_text_as_it_is(text, data):
    offsets = st.integers(0, len(text))
    ranges = st.tuples(offsets, offsets, st.sampled_from(["a", "ins", "span", "b"]))
    marks = [HtmlMark(*sorted(ends), tag) for *ends, tag in data.draw(st.lists(ranges, max_size=5))]
    assert text_of(parsed(inline(text, marks))) == text
    page = parsed("".join(line.html for line in paragraphs(text, marks)))
    wanted = [line.strip() for line in text.split("\n") if line.strip()]
    assert [line.text_content() for line in page.iter("p")] == wanted
    assert page.xpath("//a//a") == []


@given(TEXTS, TEXTS)
def test_the_changes_view_holds_both_wordings(printed, amended):
    html = inline(*marked(compared(printed, amended)))
    for dropped, wanted in (("ins", printed), ("del", amended)):
        page = parsed(html)
        for element in page.findall(f".//{dropped}"):
            element.drop_tree()
        assert text_of(page) == wanted


@pytest.mark.parametrize(
    ("old", "new", "html"),
    [
        ("see 7.10", "see 7.11", "see <del>7.10</del><ins>7.11</ins>"),
        ("add +1 now", "add -1 now", "add <del>+1</del><ins>-1</ins> now"),
    ],
)
def test_a_changed_number_is_marked_whole(old, new, html):
    assert inline(*marked(compared(old, new))) == html


NUMBERS = st.sampled_from("abcdefghij")


@given(st.dictionaries(NUMBERS, st.lists(NUMBERS, unique=True, max_size=6)))
def test_the_map_draws_each_way_once_and_no_node_on_another(ways):
    trees = paragraph_map.trees(ways)
    nodes = [node for tree in trees for node in tree]
    drawn = [(node.record, child.record) for node in nodes for child in node.children]
    assert sorted(drawn) == sorted((start, end) for start in ways for end in ways[start])
    opened = [node.record for node in nodes if node.children]
    assert len(opened) == len(set(opened))
    assert {node.record for node in nodes if node.repeats} <= set(opened)
    assert all(len({(node.row, node.column) for node in tree}) == len(tree) for tree in trees)
