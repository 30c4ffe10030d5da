import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebinder.export.data.csv_files import append_rows, escape, read_frame, unescape


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\tx", " =A1", "--", "'=A1"])
def test_a_formula_is_escaped(cell):
    assert escape(cell) == f"'{cell}"


@pytest.mark.parametrize("cell", ["+2", "-1", "-0.5", "001", "7.10", "3-2-8", "'03 rifle", ""])
def test_a_plain_value_is_not(cell):
    assert escape(cell) == cell


cells = st.text("'=+-@ \t\r\n\",;2.NAé", max_size=8)


@given(cells)
def test_escaping_is_reversible(cell):
    assert unescape(escape(cell)) == cell


@given(st.lists(st.lists(cells, min_size=2, max_size=2), min_size=1, max_size=4))
def test_any_cell_survives_a_csv_file(tmp_path_factory, rows):
    path = tmp_path_factory.mktemp("csv") / "rows.csv"
    append_rows(path, [["a", "b"], *rows])
    assert read_frame(path).to_numpy().tolist() == rows
