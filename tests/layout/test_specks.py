"""A speck that OCR reads as a mark must not join the columns on its two sides."""

from hypothesis import given, settings
from hypothesis import strategies as st

from rulebinder.layout import lay_out
from rulebinder.model.page import Page, PageInfo
from rulebinder.model.place import Place
from rulebinder.model.word import Word

ROWS, WORDS = 10, 6
LEFT_ENDS, RIGHT_STARTS = 254, 266


def word(text, left, right, row):
    top = 100 + 12 * row
    box = left / 612, top / 792, right / 612, (top + 9.5) / 792
    return Word(text, Place("scan.png", 1, box), size=10)


def column(name, left, first_row=0):
    return [
        [
            word(f"{name}{'abcdefghij'[row]}{'uvwxyz'[i]}", x, x + 30, first_row + row)
            for i, x in enumerate(range(left, left + 34 * WORDS, 34))
        ]
        for row in range(ROWS)
    ]


def read(*lines):
    info = PageInfo(file="scan.png", page=1, width=612, height=792, read_by="ocr")
    blocks = lay_out([Page(info, [word for line in lines for word in line])])
    return [word for block in blocks for word in block.text.words]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.dictionaries(
        st.integers(0, ROWS - 1),
        st.tuples(st.sampled_from(["trails", "leads", "alone"]), st.sampled_from(".,'*")),
        min_size=1,
        max_size=2,
    )
)
def test_specks_in_a_gutter_are_kept_and_doubted_and_the_columns_stay_apart(specks):
    left, right = column("west", LEFT_ENDS - 200), column("east", RIGHT_STARTS)
    for row, (where, mark) in specks.items():
        if where == "trails":
            left[row][-1] = word(left[row][-1].text + mark, LEFT_ENDS - 30, 261, row)
        elif where == "leads":
            right[row][0] = word(mark + right[row][0].text, 259, RIGHT_STARTS + 30, row)
        else:
            left[row].append(word(mark, 259, 261, row))
    found = read(*left, *right)
    assert [w.text for w in found] == [w.text for line in left + right for w in line]
    assert [w.text for w in found if w.doubtful] == [w.text for w in found if not w.text.isalpha()]


def test_a_line_that_spans_the_columns_stays_whole_with_a_comma_in_the_gutter():
    above = column("north", LEFT_ENDS - 200) + column("hill", RIGHT_STARTS)
    across = [word("Halt,", 225, 259, 11), word("then", 262, 285, 11), word("fire.", 288, 310, 11)]
    below = column("south", LEFT_ENDS - 200, 13) + column("vale", RIGHT_STARTS, 13)
    found = read(*above, across, *below)
    assert [w.text for w in found] == [w.text for line in [*above, across, *below] for w in line]
    assert not any(w.doubtful for w in found)
