import pytest

from rulebinder.text.dates import date_in


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Stand: 12.03.2011", "2011-03-12"),
        ("Updated 3/25/2015", "2015-03-25"),
        ("Updated 25/3/2015", "2015-03-25"),
        ("Updated 3/12/2015", "2015"),
        ("Updated 31/31/2015", None),
    ],
)
def test_a_date_in_figures_gives_only_what_is_certain(text, date):
    assert date_in(text) == date
