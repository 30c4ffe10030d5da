import pytest
from pdfs import BOLD, Pdf, blocks_of, body_of, pages_of, prose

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


def sideways(pdf, x, y, text):
    pdf.canvas.saveState()
    pdf.canvas.translate(x, pdf.height - y)
    pdf.canvas.rotate(90)
    pdf.canvas.drawString(0, 0, text)
    pdf.canvas.restoreState()
    return pdf


def results(n):
    return [["Roll", "Result"], *([str(roll), NAMES[(roll + n) % 6]] for roll in range(1, 7))]


def furniture_of(pdf):
    return [block.text.text for block in blocks_of(pdf) if block.kind == "furniture"]


LOOKALIKES = {
    "last line": lambda pdf, n: pdf.text(72, 715, "End of turn."),
    "way on": lambda pdf, n: pdf.text(72, 715, f"Go to {n + 1}."),
    "values": lambda pdf, n: pdf.text(72, 60, "Turns: 8").text(300, 60, "Weather: Clear"),
    "order": lambda pdf, n: pdf.text(72, 715, "DISCARD AFTER USE", BOLD),
    "two lines": lambda pdf, n: pdf.lines(72, 700, ["The side that holds the", "bridge wins."]),
    "counted title": lambda pdf, n: pdf.text(72, 60, f"Event {n}", BOLD),
    "number and title": lambda pdf, n: pdf.text(72, 80, f"{n} {NAMES[n - 1].title()}", BOLD),
    "paragraph's number": lambda pdf, n: pdf.text(280, 80, str(n + 100), BOLD),
    "one number": lambda pdf, n: pdf.text(280, 80, "45") if n == 3 else None,
    "hanging number": lambda pdf, n: pdf.text(25, 400, str(n + 100)).text(72, 400, "A Ford"),
    "chart's header": lambda pdf, n: pdf.chart([72, 172], 50, results(n), 18),
    "chart's last rows": lambda pdf, n: pdf.chart([72, 172], 610, results(0), 20),
    "sideways rule": lambda pdf, n: sideways(pdf, 30, 400, "Shift one column at night."),
}


@pytest.mark.parametrize("style", LOOKALIKES)
def test_what_each_card_says_at_its_edge_stays(style):
    def dress(pdf, number):
        LOOKALIKES[style](pdf, number)
        pdf.text(300, 765, str(number + 10))

    assert furniture_of(book(dress)) == [str(number) for number in range(11, 17)]


@pytest.mark.parametrize(
    "line", ["DE = Defender Eliminated", "Wagons pay the costs in the chart on page 12"]
)
def test_a_single_page_keeps_a_small_last_line(line):
    assert body_of(book(lambda pdf, _: pdf.text(72, 760, line, size=7), 1)) == [BODY[0], line]


def test_a_page_number_beside_a_cards_title_goes():
    def dress(pdf, number):
        pdf.text(72, 60, NAMES[number - 1].title(), BOLD, 12).text(520, 60, str(number + 10))

    assert furniture_of(book(dress)) == [str(number) for number in range(11, 17)]


def test_a_sideways_label_of_a_chart_stays_and_a_stamp_goes():
    def dress(pdf, _):
        sideways(pdf, 40, 560, "Die Roll").chart([72, 172], 490, results(0))
        sideways(pdf, 590, 300, "Proof Copy")

    assert furniture_of(book(dress, 1)) == ["Proof Copy"]


def test_where_the_text_runs_on_a_bold_head_goes_and_a_rule_in_the_foot_is_shown_once():
    pdf = Pdf()
    for number, name in enumerate(NAMES, 1):
        pdf.text(72, 40, f"River War {number}", BOLD).text(72, 760, "Round all fractions down.")
        pdf.paragraphs(72, 200 + 7 * number, 400, f"{name} rides on. {prose(name)} Then the")
        pdf.turn()
    blocks = [block for block in blocks_of(pdf) if block.kind != "furniture"]
    assert [b.text.text for b in blocks if b.aside] == ["Round all fractions down."]
    assert not any(
        "River War" in b.text.text or "Round" in b.text.text for b in blocks if not b.aside
    )
