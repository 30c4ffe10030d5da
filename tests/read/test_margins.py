"""Rules that look like running heads, menus or mail headers stay, and the real ones go."""

import io
import textwrap

import pytest
from openpyxl import Workbook
from pdfs import prose
from reading import outline
from word_files import docx, paragraph, zipped

from rulebinder.read.margins import is_game_text

NAMES = ["cavalry", "infantry", "militia", "battery", "wagon", "scout"]


def furniture(content, name="book.txt"):
    blocks = (block for block in outline(content, name) if isinstance(block, str))
    return [b.removeprefix("furniture: ") for b in blocks if b.startswith("furniture: ")]


def page(n):
    return "\n\n".join(textwrap.fill(prose(f"{side} {NAMES[n % 6]}", 4)) for side in "ABC")


def cards(top="", foot="", between="\n\f"):
    """`{0}` counts the cards, and `{1}` is another card's number."""
    pages = (f"{top}\n\n{page(n)}\n\n{foot}".format(n, (n + 2) % 6 + 1) for n in range(1, 7))
    return between.join(each.strip("\n") for each in pages)


@pytest.mark.parametrize(
    "line",
    [
        "The Fen Press, Inc.",
        "Salt Marsh: The Eastern Front",
        "Rules of Play",
        "Roll Through the Marsh",
        "Return to Salt Marsh 12",
        "Permission is granted to copy this page.",
        "(c) 1990 Fen Press and its heirs for ever",
        "Règles du jeu",
    ],
)
def test_a_title_or_an_imprint_is_no_game_text(line):
    assert not is_game_text(line)


@pytest.mark.parametrize(
    "text",
    [
        cards(foot="End of turn."),
        cards(foot="Go to {0}."),
        cards(foot="Return to 45"),
        cards(foot="DISCARD AFTER USE"),
        cards("Game Length: 8 turns\nThe French player moves first", "Weather: Clear"),
        cards("Event {0}"),
        cards("00{0}"),
        cards("{0}", "If you win, turn to {1}."),
        cards("- {0} -", "If you win, turn to {1}.", "\n\n"),
        cards("{0}", "The road is blocked, so you must go back to the\nOld Mill ({1})", "\n\n"),
        cards("Roll    Result\n1       Rout\n2       Hold {0}"),
        cards(foot="Roll\n1\nRout\n2\nHold\n3\nRally\n4\nFlee\n5\nHide\n6\nWait"),
        "Roll one die:\n\n" + "\n\n".join(f"-{n}-\nThe {NAMES[n]} routs." for n in range(1, 5)),
        f"Roll on the Raid Table (see\npage 12)\n\n{page(1)}\n\nThe costs are on\npage 7\n",
        "Chart\nWhere\nCombat\nPage 12\nTerrain\nPage 7\nWeather\nPage 13\n",
        "".join(
            f"{page(n)}\nRoll {n} dice and apply them to the\nLead Driver (see 16)\n{rest}\n\n"
            for n, rest in enumerate(["who loses the whip", "and to his team"])
        ),
        "From: Division HQ\nTo: 2nd Battalion\nDate: 6 June 1944, 06:30\n\nHold the bridge.",
    ],
    ids=range(17),
)
def test_typed_rules_are_no_furniture(text):
    assert furniture(text) == []


def test_heads_go_from_pages_that_end_with_their_paragraphs():
    text = "Salt Marsh\n\n" + cards("Salt Marsh Rules {0}", "End of turn.\n\n© Fen Press\nPage {0}")
    assert set(furniture(text)) == {
        "© Fen Press",
        *(f"Page {n}" for n in range(1, 7)),
        *(f"Salt Marsh Rules {n}" for n in range(2, 7)),  # the first is under the title
    }


def test_a_rule_in_a_true_running_foot_is_shown_once():
    pages = (f"past the {NAMES[n]}.\n\n{page(n)}\n\nThe {NAMES[n]} then rides" for n in range(6))
    blocks = outline("\n\nRound all fractions down.\n\f".join(pages))
    kinds = [block.split(":")[0] for block in blocks if "fractions" in block]
    assert kinds == ["aside", *["furniture"] * 4]


def test_a_chart_that_goes_on_keeps_one_header():
    rows = [f"{n:<8}{NAMES[n % 6]:12}{n * n}" for n in range(24)]
    pages = ("\n".join(["Roll    Result      Loss", *rows[at : at + 6]]) for at in range(0, 24, 6))
    (chart,) = (block for block in outline("\n\f".join(pages)) if isinstance(block, list))
    assert chart == [["Roll", "Result", "Loss"], *map(str.split, rows)]


def test_a_title_over_the_last_pages_is_shown_once():
    pages = (f"{'Loss Chart' if n > 3 else ''}\n\n{page(n)}".lstrip() for n in range(7))
    assert outline("\n\f".join(pages)).count("Loss Chart") == 1


def test_mail_keeps_its_question_and_its_postscript():
    mail = (
        "From: ann@example.org\nX-Mailer: Pen\nSubject: Can a cart swim?\nQ: Or a wagon?\n\n"
        "No.\n\n-- \nAnn\nP.S. Rule 4.2 should say three hexes.\n"
    )
    assert furniture(mail) == ["From: ann@example.org", "X-Mailer: Pen", "--", "Ann"]


def test_a_list_of_rolls_is_no_quotation():
    assert " ".join(outline("> 6 The unit routs\n> 10 It is lost\n")).count(">") == 2


def links(*names, tag="li"):
    return "".join(f"<{tag}><a href={name}.html>{name}</a></{tag}>" for name in names)


def site(body, after=""):
    return f"<html><h1>War</h1><p>{prose('scout')}</p>{body}<p>{prose('wagon')}</p>{after}"


@pytest.mark.parametrize(
    "body",
    [
        "<article><h2>Ambush</h2><p>Fire first.</p><footer>One Use</footer></article>",
        "<div class=card><h2>Ambush</h2><footer>Cost 3 AP</footer></div>",
        "<footer><h3>Night</h3><p>* Halve this.</p></footer>",
        "<footer><table><tr><td>Roll<td>Result<tr><td>1<td>Rout</table></footer>",
        "<nav><p>If you attack, turn to <a href=#45>45</a>.</p></nav>",
        "<nav><a href=#p45>Attack the bridge</a> <a href=#p46>Fall back</a></nav>",
        f"<ol>{links('Weather', 'Movement', 'Combat')}</ol>",
        f"<p>The French have:</p><ul>{links('Guards', 'Hussars', 'Guns')}</ul>",
        f"<h3>French Forces</h3><ul>{links('Guards', 'Hussars', 'Guns')}</ul>",
        f"<dl><dt>Traits<dd>{links('Fast', 'Tough', 'Brave', tag='b')}</dl>",
        "<h2><button>Night Moves</button></h2>",
        "<button class=accordion>Night Moves</button><div><p>Halve all moves.</p></div>",
        "<noscript><p>On a 6 the unit routs.</p></noscript>",
    ],
)
def test_rules_in_a_sites_markup_are_no_furniture(body):
    assert furniture(site(body)) == []


def test_a_sites_own_parts_go():
    menu = links("Home", "Games", "Links")
    contents = "<nav><a href=#s1>Can a cart swim?</a></nav><h2 id=s1>Can a cart swim?</h2>"
    after = (
        f"<div><h3>Archive</h3><ul>{menu}</ul></div><button>Print</button>"
        "<footer><p>Fen Games</p><p>This site uses cookies.</p></footer>"
    )
    assert furniture(site(f"<ul>{menu}</ul>{contents}", after)) == [
        *["Home", "Games", "Links", "Can a cart swim?", "Home", "Games", "Links"],
        "Print",
        "Fen Games",
        "This site uses cookies.",
    ]


def test_a_menu_in_a_tables_row_goes():
    row = f"<table><tr><td><b>Menu</b><tr><td><ul>{links('Home', 'Games', 'Links')}</ul></table>"
    assert furniture(f"<html>{row}<p>Row.</p>") == ["Home", "Games", "Links"]


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        ("---\nTurns: 8\n---\n\nRow.", "Turns: 8"),
        ("---\nnote: new\n\nCarts may not ford.\n---\n\nRow.", "Carts may not ford."),
        ("```Roll one die\n```", "Roll one die"),
        ("[Odds]: 2:1", "[Odds]: 2:1"),
    ],
)
def test_markdown_that_only_looks_like_settings_stays(source, kept):
    assert kept in outline(source, "rules.md")


def test_a_rule_in_a_word_footer_stands_under_the_title():
    footer = paragraph("Fen Press") + paragraph("DE = Defender Eliminated")
    assert outline(docx(paragraph("War"), paragraph("Row."), footer=footer)) == [
        "furniture: Fen Press",
        "War",
        "aside: DE = Defender Eliminated",
        "Row.",
    ]


SCENARIOS = ["The Ford", "Turns: 8", "Row.", "The Mill", "Turns: 10", "Sail."]


def test_each_word_section_keeps_what_only_its_header_says():
    def section(key):
        return f'<sectPr><headerReference id="{key}"/></sectPr>'

    def header(*lines):
        return f"<hdr>{''.join(f'<p><r><t>{line}</t></r></p>' for line in lines)}</hdr>"

    body = f"<p><pPr>{section('a')}</pPr><r><t>Row.</t></r></p><p><r><t>Sail.</t></r></p>"
    related = "".join(f'<R Id="{key}" Type="/header" Target="{key}.xml"/>' for key in "ab")
    file = zipped(
        {
            "word/document.xml": f"<document><body>{body}{section('b')}</body></document>",
            "word/_rels/document.xml.rels": f"<Relationships>{related}</Relationships>",
            "word/a.xml": header("War", *SCENARIOS[:2]),
            "word/b.xml": header("War", *SCENARIOS[3:5]),
        }
    )
    assert outline(file) == ["furniture: War"] * 2 + SCENARIOS


def test_each_odt_page_style_keeps_what_only_its_header_says():
    styles = "".join(
        f'<style family="paragraph" name="{key}" master-page-name="{key}"/>'
        f'<master-page name="{key}"><header><p>War</p><p>{name}</p><p>{turns}</p></header>'
        "</master-page>"
        for key, (name, turns) in {"a": SCENARIOS[:2], "b": SCENARIOS[3:5]}.items()
    )
    text = '<body><text><p style-name="a">Row.</p><p style-name="b">Sail.</p></text></body>'
    file = zipped({"content.xml": f"<document-content>{styles}{text}</document-content>"})
    assert outline(file) == ["furniture: War"] * 2 + SCENARIOS


def test_a_tabs_name_stays_unless_the_title_says_as_much():
    book, saved = Workbook(), io.BytesIO()
    for name, title in (("Winter", "Weather Table"), ("CRT", "Combat Results Table")):
        sheet = book.create_sheet(name)
        for row in ([title], ["Roll", "Result"], [1, "Rain"]):
            sheet.append(row)
    book.save(saved)
    assert [block for block in outline(saved.getvalue()) if isinstance(block, str)] == [
        "heading1: Winter",
        "heading2: Weather Table",
        "furniture: CRT",
        "heading1: Combat Results Table",
    ]
