import pytest

from rulebinder.text.dates import copyright_years, date_in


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


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("© 1991-1994 Reed Games", ["1994"]),
        ("Copyright MCMLXXIX by Reed Games", ["1979"]),
        ("© MCMXCIV", ["1994"]),
        ("(c) MM, and © MMXIV", ["2000", "2014"]),
        ("© MMP, and © MMC Games", []),
        ("The war of MCMXIV", []),
    ],
)
def test_copyright_years(text, years):
    assert copyright_years(text) == years
