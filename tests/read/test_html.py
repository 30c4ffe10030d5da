import socket
from email.message import EmailMessage

import pytest
from reading import findings, outline, repairs, words
from word_files import docx, paragraph

from rulebinder.model.errors import SourceError


def page(body):
    return f"<html><body>{body}</body></html>"


@pytest.mark.parametrize(
    ("body", "blocks"),
    [
        ("<p>Row<b>ing</b> is\n slow<p>Sail", ["Rowing is slow", "Sail"]),
        (
            "Roll <d6> if 2 < 3 & write <a@example.org>",
            ["Roll <d6> if 2 < 3 & write <a@example.org>"],
        ),
        ("<ol type=I start=4><li>Row<li>Sail</ol>", ["item1: IV. Row", "item1: V. Sail"]),
        ("<h2>Boats<p>They float.", ["heading2: Boats", "They float."]),
        ("<table><td>A<td>B<tr><td>1<td>2</table>", [[["A", "B"], ["1", "2"]]]),
        ("<font size=2>" * 500 + "Row", ["Row"]),
        ("Row <img src=a.gif alt='a.gif (120 bytes)'>home", ["Row home"]),
        ("<p>Row 4</br>2 units", ["Row 4", "2 units"]),
        ("<p>The 2<sup>nd Corps<p>Roll 2 dice", ["The 2nd Corps", "Roll 2 dice"]),
        ("<![if !supportLists]>Row<![endif]> <?xml:namespace a?>home", ["Row home"]),
        ("<font size=2><b>" * 600 + "<style>i b{color:red}</style>Row", ["Row"]),
        ("<table><tfoot><tr><td>3<td>4<tbody><tr><td>A<td>B</table>", [[["A", "B"], ["3", "4"]]]),
        ("4<span style=display:block>2 units</span>", ["4", "2 units"]),
        ("<div style=display:flex><div>1.1</div><div>Row home.</div></div>", ["1.1 Row home."]),
        ("<p style=display:flex><b>4</b><b>2</b> units", ["4 2 units"]),
        ("<p style=white-space:pre-wrap>1.1 Row 4.\n1.2 Sail.", ["1.1 Row 4.", "1.2 Sail."]),
        ("Row <q>home</q> at 4<input value=2>", ["Row “home” at 4 2"]),
    ],
)
def test_tag_soup_reads_as_a_browser_shows_it(body, blocks):
    assert outline(page(body)) == blocks


@pytest.mark.parametrize(
    ("style", "label", "rest", "shown"),
    [
        ("display:inline-block;width:3em", "1.1", "A unit moves.", "1.1 A unit moves."),
        ("margin-right:.5em", "(a)", "Units move.", "(a) Units move."),
        ("display:inline-block", "1.1", "A applies.", "1.1A applies."),
        ("padding-right:1px", "1.1", "A applies.", "1.1A applies."),
        ("float:left;padding-right:4px", "U", "nits move.", "Units move."),
    ],
)
def test_a_gap_that_the_style_draws_divides_words(style, label, rest, shown):
    page = f"<html><style>b {{{style}}}</style><p><b>{label}</b>{rest}</p></html>"
    assert [word.text for word in words(page)] == shown.split()


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("2<sup>1</sup>/<sub>2</sub>", "2½"),
        ("<sup>3</sup>&frasl;<sub>4</sub>", "¾"),
        ("2<sup>5</sup>/<sub>12</sub>", "2⁵/₁₂"),
        ("2<sup>n+1</sup> or 3<sup>a</sup>", "2ⁿ⁺¹ or 3ᵃ"),
        ("<sub>as in rule 4.2 above</sub>", "as in rule 4.2 above"),
        ("3<sup>1 but see rule 4.2</sup>", "3¹ but see rule 4.2"),
        ("4<sub>2</sub> or 10<sup>-1</sup>", "4₂ or 10⁻¹"),
        ("4<span style='vertical-align:30%;font-size:60%'>2</span>", "4²"),
        ("4<span style='position:relative;top:-.5em'>2</span>", "4²"),
        ("4<span style='position:relative;bottom:-4px'>2</span>", "4₂"),
        ("4<span style='position:relative;top:1px'>2</span>", "42"),
        ("<span style='position:relative;top:-6px'>4<b>2</b></span>", "42"),
        ("4<span style='vertical-align:top;font-size:.6em'>2</span>", "4²"),
        ("4<span style='vertical-align:top'>2</span>", "42"),
        ("4<span style='float:right'>2</span>", "4 2"),
        ("<ruby>4<rp>[</rp><rt>2</rt><rp>]</rp></ruby>", "4 (2)"),
        ("1<m:math><m:mfrac><m:mn>1</m:mn><m:mn>2</m:mn></m:mfrac></m:math>", "1 1/2"),
        ("1<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>.", "1 1/2."),
        (
            "<math><mfrac><mrow><mi>a</mi><mo>+</mo><mn>2</mn></mrow><mn>3</mn></mfrac></math>",
            "(a+2)/3",
        ),
        (
            "<math><msup><mn>2</mn><mn>3</mn></msup><mo>+</mo><msqrt><mn>9</mn></msqrt></math>",
            "2³+√9",
        ),
        ("<math><semantics><mn>4</mn><annotation>four</annotation></semantics></math>", "4"),
        ("<b><math><mn>4</mn></math></b><b aria-hidden=true>4</b>", "4"),
        ("<b hidden><math><mn>4</mn></math></b><img aria-hidden=true alt=4>", "4"),
        ("<b style=clip-path:inset(50%)><math><mn>4</mn></math></b><b aria-hidden=true>4</b>", "4"),
        ("<math><menclose><mn>4</mn><mn>2</mn></menclose></math>", "4 2"),
    ],
)
def test_raised_and_stacked_numbers_keep_their_value(markup, shown):
    assert outline(page(f"Cost {markup}")) == [f"Cost {shown}"]


def markers(sheet, body):
    blocks = outline(f"<html><style>{sheet}</style>{body}</html>")
    return [block.rpartition(": ")[2].removesuffix("Row.").strip() for block in blocks]


ITEMS = "<li>Row.<li>Row."


@pytest.mark.parametrize(
    ("sheet", "body", "shown"),
    [
        ("", f"<ol reversed>{ITEMS}</ol>", ["2.", "1."]),
        ("", f"<ol><li value=7>Row.{ITEMS}</ol>", ["7.", "8.", "9."]),
        ("", f"<ol type=a start=27>{ITEMS}</ol>", ["aa.", "ab."]),
        ("", f"<ol><li>Row.</li><ol>{ITEMS}</ol><li>Row.</ol>", ["1.", "1.", "2.", "2."]),
        ("", f"<ol><li hidden></li>{ITEMS}</ol>", ["1.", "2."]),
        ("ol ol{list-style:lower-roman inside}", f"<ol><li>Row.<ol>{ITEMS}", ["1.", "i.", "ii."]),
        ("ol{list-style-type:decimal-leading-zero}", f"<ol>{ITEMS}", ["01.", "02."]),
        ("ol{list-style:none}", "<ol><li>4.2 Row.", ["4.2"]),
        ("@media print{ol{list-style:none}}", f"<ol>{ITEMS}", ["1.", "2."]),
        ("#a{list-style:none} ol{list-style:upper-alpha!important}", "<ol id=a><li>Row.", ["A."]),
        (
            "li::marker{content:'(' counter(list-item,lower-alpha) ')'}",
            f"<ol>{ITEMS}",
            ["(a)", "(b)"],
        ),
        ("p:before{content:attr(data-n) ' '}", "<p data-n=7.10>Row.", ["7.10"]),
        (
            "ol{counter-reset:r;list-style:none}"
            "li:before{counter-increment:r;content:counters(r,'.')}",
            f"<ol><li>Row.<ol>{ITEMS}</ol><li>Row.</ol>",
            ["1", "1.1", "1.2", "2"],
        ),
        (
            "body{counter-reset:a 3} h2{counter-increment:a;counter-reset:b}"
            "p::before{counter-increment:b;content:counter(a) '.' counter(b)}",
            "<h2></h2><p>Row.<p>Row.<h2></h2><p>Row.",
            ["4.1", "4.2", "5.1"],
        ),
        (
            "div{counter-reset:r} p{counter-increment:r} p::before{content:counters(r,'.')}",
            "<div><p>Row.<div><p>Row.<div><p>Row.</div><p>Row.</div><p>Row.</div>",
            ["1", "1.1", "1.1.1", "1.2", "2"],
        ),
        ("ol{& li{list-style:upper-roman}}", f"<ol>{ITEMS}", ["I.", "II."]),
    ],
)
def test_lists_and_counters_give_the_numbers_that_a_browser_prints(sheet, body, shown):
    assert markers(sheet, body) == shown


def test_a_cell_may_hold_only_a_counter():
    sheet = "<style>tr{counter-increment:r} td:first-child::before{content:counter(r)}</style>"
    assert outline(page(f"{sheet}<table><tr><td><td>Low<tr><td><td>High</table>")) == [
        [["1", "Low"], ["2", "High"]]
    ]


def test_a_way_of_counting_that_is_not_known_is_reported():
    unknown = page(f"<ol style=list-style:hebrew>{ITEMS}</ol>")
    assert findings(unknown)["list-numbers-lost"].endswith("hebrew")


@pytest.mark.parametrize(
    "hidden",
    [
        "<p hidden>Swim 9.</p>",
        "<div class=old><p>Swim 9.</p></div><style>body > .old{display:none}</style>",
        "<span hidden>Swim 9.</span>",
        "<p style=visibility:hidden>Swim 9.</p>",
        "<dialog>Swim 9.</dialog>",
        "<!-- Swim 9.",
        "<div style=opacity:0><p style=opacity:1;visibility:visible>Swim 9.</p></div>",
        "<style>:root{--Old:none;--old:block}.a{display:var(--Old)}</style><p class=a>Swim 9.</p>",
        "<div style='--b:0;--a:var(--b)'><p style='--b:1;opacity:var(--a)'>Swim 9.</p></div>",
        "<div bgcolor=FFFFFF><p><font color=white>Swim 9.</font></p></div>",
        *(
            f"<p style='{style}'>Swim 9.</p>"
            for style in (
                "opacity:0%",
                "filter:blur(1px) opacity(var(--none, 0))",
                "--a:var(--b);--b:var(--a);visibility:var(--a, hidden)",
                "position:absolute;opacity:0;transition:opacity 1s",
                "font-size:0",
                "font:0/0 a",
                "color:transparent",
                "color:rgb(0 0 0 / 0)",
                "color:#000;background:black",
                "height:0;overflow:hidden",
                "position:absolute;left:-9999px",
                "position:absolute;clip:rect(1px,1px,1px,1px)",
                "clip-path:inset(50%)",
                "text-indent:-999em",
                "transform:scale(0)",
                "content-visibility:hidden",
            )
        ),
    ],
)
def test_hidden_words_are_reported_and_are_no_rule(hidden):
    source = f"<html><p>Row.</p>{hidden}"
    assert [block for block in outline(source) if not block.startswith("furniture")] == ["Row."]
    assert findings(source)["text-left-out"].endswith("Swim 9.")


@pytest.mark.parametrize(
    ("outer", "inner"),
    [
        ("", "opacity:.5"),
        ("", "opacity:0;animation:appear 1s forwards"),
        ("", "opacity:0;transform:translateY(20px)"),
        ("", "max-height:0;overflow:hidden;transition:max-height .2s"),
        ("", "height:0"),
        ("", "height:0;overflow:hidden;padding:0 0 50%"),
        ("", "left:-9999px"),
        ("", "text-indent:-2em"),
        ("", "display:none;display:var(--unknown);visibility:var(--unknown)"),
        ("", "color:white"),
        ("", "color:transparent;background-clip:text"),
        ("--shown:none", "--shown:block;display:var(--shown)"),
        ("font-size:0", "font-size:1rem"),
        ("visibility:hidden", "visibility:initial"),
        ("color:transparent", "color:black"),
        ("background:white", "color:white;background:url(sea.png)"),
    ],
)
def test_words_that_a_reader_gets_to_see_are_text(outer, inner):
    source = page(f"<div style='{outer}'> <p style='{inner}'>Row.</p></div>")
    assert (outline(source), findings(source)) == (["Row."], {})


def test_a_missing_style_sheet_may_paint_the_ground():
    body = "<div bgcolor=white><p class=bar style=color:white>Row.</p></div>"
    assert outline(page(f"<link rel=stylesheet href=a.css>{body}")) == ["Row."]


def test_a_see_through_item_keeps_its_number_and_becomes_furniture():
    source = page("<ol><li>Row.<li style=opacity:0>Swim.<li>Sail.</ol>")
    assert outline(source) == ["item1: 1. Row.", "item1: 3. Sail.", "furniture: Swim."]


def test_a_see_through_tooltip_is_no_wording():
    sheet = "<style>b::after{content:' or swim';opacity:0}</style>"
    assert outline(page(f"{sheet}<p>A boat may <b>row</b>.</p>")) == ["A boat may row."]


def test_variables_that_double_one_another_come_to_an_end():
    doubling = "".join(f"--v{n + 1}:var(--v{n}) var(--v{n});" for n in range(60))
    assert outline(page(f"<p style='--v0:x;{doubling}display:var(--v60)'>Row.</p>")) == ["Row."]


@pytest.mark.parametrize(
    "folded",
    [
        "<p onclick=unfold(this)>Q. Row?</p><div style=display:none>A. Yes.</div>",
        "<p><a href=#a1>Q. Row?</a></p><div id=a1 hidden>A. Yes.</div>",
        "<details><summary>Q. Row?</summary>A. Yes.</details>",
    ],
)
def test_an_answer_that_can_be_unfolded_is_text(folded):
    assert outline(page(folded)) == ["Q. Row?", "A. Yes."]


def test_a_saved_page_is_read_with_its_style_sheets():
    saved = EmailMessage()
    link = "<link rel=stylesheet href=css/a.css>"
    saved.set_content(f"{link}<ol><li>Row ½.</ol><iframe src=b.htm></iframe>", "html", "cp1252")
    saved["Content-Location"] = "http://example.org/rules/"
    for address, sheet in (("a.css", "@import 'b.css';"), ("b.css", "ol{list-style:upper-roman}")):
        location = f"Content-Location: http://example.org/rules/css/{address}"
        saved.add_related(sheet, "css", headers=[location])
    assert outline(saved.as_bytes(), "rules.mht") == ["item1: I. Row ½."]
    assert findings(saved.as_bytes())["text-left-out"].endswith("b.htm")


def test_words_keep_their_places_among_entities_and_tags():
    source = page("<p title='café 2'>A caf&eacute; &amp;\r\n 2 <b>pu</b>nts&nbsp;row</x> on")
    assert [source[word.place.start : word.place.end] for word in words(source)] == [
        *("A", "caf&eacute;", "&amp;", "2", "pu</b>nts", "row", "on"),
    ]


def test_a_gamebooks_choices_are_no_menu():
    links = "".join(f'<p><a href="{n}.htm">Turn to {n}</a></p>' for n in (4, 9, 12))
    assert outline(page(links)) == ["Turn to 4", "Turn to 9", "Turn to 12"]


def test_links_in_a_table_of_data_stay_in_it():
    cells = "".join(f'<td><a href="{name}.htm">{name}</a>' for name in ("Punt", "Barge", "Raft"))
    assert outline(page(f"<table><tr>{cells}<tr><td>1<td>2<td>3</table>")) == [
        [["Punt", "Barge", "Raft"], ["1", "2", "3"]]
    ]


def test_style_sheets_give_words_their_look():
    sheet = "<style>.a{font-weight:700} @media print{.b{font-weight:700}}"
    sheet += "i.c,.b{text-decoration:line-through}</style>"
    shown = words(page(f"{sheet}<span class=a>Row</span> <span class=b>two</span> hexes"))
    assert [(word.bold, word.struck) for word in shown] == [
        (True, False),
        (False, True),
        (False, False),
    ]


def test_marked_changes_are_accepted_and_logged():
    assert repairs(page("Row <del>two</del><ins>six</ins> hexes")) == [("two", "six")]


def test_tags_in_a_long_paragraph_are_no_lost_breaks():
    sentence = "A unit in a <b><i>Punt</i></b> may cross the reeds at any time. "
    assert len(outline(page(sentence * 6))) == 1


def test_what_an_unclosed_script_swallows_is_reported():
    assert "Barges drift" in findings(page("Row.<script>x<p>Barges drift"))["text-left-out"]


def test_a_declared_character_set_counts_unless_the_bytes_refute_it():
    text = "<html><meta charset=iso-8859-2><p>Łódź</p>"
    assert outline(text.encode("iso-8859-2")) == outline(text.encode()) == ["Łódź"]


def test_deep_nesting_is_refused():
    with pytest.raises(SourceError, match="nested more than 200 deep"):
        outline(page("<div>" * 1000 + "Row"))


def test_nothing_is_fetched(tmp_path):
    (tmp_path / "other.htm").write_text("other words")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        for url in (f"http://127.0.0.1:{server.getsockname()[1]}/", tmp_path / "other.htm"):
            tags = (
                f'<link rel=stylesheet href="{url}"><img src="{url}"><iframe src="{url}"></iframe>'
            )
            assert outline(page(f"{tags}Row")) == ["Row"]
            picture = f'<w:r><w:pict><w:imagedata r:href="{url}"/></w:pict></w:r>'
            assert outline(docx(paragraph("Row", picture))) == ["Row"]
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    "inner",
    [
        "<iframe srcdoc='<p>Sail 4 hexes.</p>'></iframe>",
        "<div><template shadowmode=open><style>p{}</style><p>Sail 4 hexes.</template></div>",
    ],
)
def test_a_page_saved_inside_another_is_reported(inner):
    assert findings(page(f"Row.{inner}"))["text-left-out"].endswith(": Sail 4 hexes.")
