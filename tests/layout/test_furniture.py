import pytest
from pdfs import BOLD, Pdf, body_of, pages_of, prose

from rulebinder.layout import lay_out

NAMES = ["cavalry", "infantry", "militia", "battery", "wagon", "scout"]
BODY = [prose(name) for name in NAMES]


def book(dress, count=6):
    pdf = Pdf()
    for number, text in enumerate(BODY[:count], 1):
        dress(pdf, number)
        pdf.paragraphs(72, 200 + 7 * number, 400, text)
        pdf.turn()
    return pdf


STYLES = {
    "head and folio": lambda pdf, n: pdf.text(72, 40, "River War").text(300, 760, str(n + 10)),
    "facing pages": lambda pdf, n: pdf.text(
        72 if n % 2 else 400, 40, f"{n + 10}     River War" if n % 2 else f"Rules     {n + 10}"
    ),
    "chapter names": lambda pdf, n: pdf.text(72, 40, NAMES[n - 1]).text(520, 40, str(n + 10)),
    "page of pages": lambda pdf, n: pdf.text(260, 760, f"Page {n + 10} of 16"),
    "deep margin": lambda pdf, n: pdf.text(72, 150, "River War").text(300, 640, f"- {n + 10} -"),
    "side margin": lambda pdf, n: pdf.text(580, 230, str(n + 10)),
}


@pytest.mark.parametrize("style", STYLES)
def test_running_heads_leave_the_body_and_give_the_folio(style):
    pages = pages_of(book(STYLES[style]))
    assert [b.text.text for b in lay_out(pages) if b.kind != "furniture"] == BODY
    assert [page.info.folio for page in pages] == [str(number) for number in range(11, 17)]


def test_a_single_page_loses_its_imprint_but_keeps_its_title():
    def dress(pdf, _):
        pdf.text(72, 60, "River War Errata", BOLD, 18).text(72, 760, "© 1987 Example Games")

    assert body_of(book(dress, 1)) == ["River War Errata", BODY[0]]


def test_a_numbered_title_on_each_page_is_no_running_head():
    body = body_of(book(lambda pdf, n: pdf.text(72, 60, f"Scenario {n}", BOLD, 16)))
    assert body[::2] == [f"Scenario {number}" for number in range(1, 7)]


def test_a_foot_is_known_on_a_page_where_the_text_crowds_it():
    def dress(pdf, number):
        pdf.text(72, 760, "River War, second edition")
        if number == 6:
            pdf.text(72, 748, "The game then ends.")

    assert body_of(book(dress)) == [*BODY, "The game then ends."]


def test_two_pages_printed_on_one_sheet_lose_both_heads():
    pdf = Pdf((842, 595))
    for index, text in enumerate(BODY):
        x = 50 + 420 * (index % 2)
        pdf.text(x, 30, "River War").text(x + 310, 30, str(index + 1))
        pdf.paragraphs(x, 160, 320, text, text)
        if index % 2:
            pdf.turn()
    assert body_of(pdf) == [text for text in BODY for _ in range(2)]


def test_a_title_that_a_few_pages_share_is_no_running_head():
    pdf = Pdf()
    for number in range(14):
        pdf.text(72, 36, "River War")
        if 4 <= number < 8:
            pdf.text(72, 66, "Losses", BOLD, 15).text(260, 66, "Marsh Army", BOLD, 15)
        pdf.paragraphs(72, 200 + 7 * number, 400, prose(f"{NAMES[number % 6]} {'raft' * number}"))
        pdf.turn()
    body = body_of(pdf)
    assert (body.count("Losses Marsh Army"), body.count("River War")) == (4, 0)
