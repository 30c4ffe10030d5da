import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from reading import outline, words
from support import document, read
from word_files import docx, listed, paragraph, scheme, table

from rulebinder.model import limits
from rulebinder.model.errors import LimitError, SourceError
from rulebinder.read import read_file
from rulebinder.read.encoding import text_of

SAMPLES = sorted(p for p in (Path(__file__).parent / "samples").iterdir() if p.suffix != ".blocks")
RULES = [
    "1.0 BOATS",
    "1.1 A punt’s crew rows ½ a hex to the café – no more (see 1.2).",
    "1.2 A barge “drifts” toward Liège.",
]
CHART = [["Die", "Tide"], ["1-3", "Low"], ["4-6", "High"]]
TEXT = "\n\n".join([*RULES, "\n".join(map("\t".join, CHART))]) + "\n"


def records(content):
    return [each.model_dump(exclude={"places", "styles"}) for each in document(content).records]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_samples_give_the_blocks_written_beside_them(sample, line_end):
    blocks = outline(sample.read_text("utf-8").replace("\n", line_end))
    shown = [block if isinstance(block, str) else f"table: {block}" for block in blocks]
    assert shown == sample.with_suffix(".blocks").read_text("utf-8").splitlines()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_encoding_and_line_end_gives_the_same_blocks(encoding, line_end):
    assert outline(TEXT.replace("\n", line_end).encode(encoding)) == [*RULES, CHART]


@settings(max_examples=200)
@given(st.text("a1 \né½±×“–ß→Ł😀"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))
def test_unicode_is_never_taken_for_a_code_page(text, encoding):
    assert text_of(text.encode(encoding), "iso-8859-2") == text


def test_the_accents_of_an_undeclared_code_page_are_doubted():
    found = words("Die Brücke zum Café".encode("mac_roman"))
    assert [word.doubtful for word in found] == [False, True, False, True]


def test_a_windows_line_pasted_into_utf8_is_mended():
    assert outline("A “punt” rows ½ a hex.\n\n".encode() + "To Liège.".encode("cp1252")) == [
        "A “punt” rows ½ a hex.",
        "To Liège.",
    ]


def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    (tmp_path / "big").write_bytes(docx(" " * 2 * 1024**2))
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1024**2)
    with pytest.raises(LimitError, match="big: it unpacks to more"):
        read_file(tmp_path / "big", "big", "")


def test_every_format_gives_the_same_records():
    rows = "".join(f"<tr><td>{a}<td>{b}" for a, b in CHART)
    html = f"<h1>{RULES[0]}</h1><p>{RULES[1]}<p>{RULES[2]}<table>{rows}</table>"
    markdown = "## " + TEXT.replace("\t", " | ").replace("Tide\n", "Tide\n--- | ---\n")
    body = [listed(rule[4:], depth=min(index, 1)) for index, rule in enumerate(RULES)]
    word = docx(
        *body, table(*CHART), numbering=scheme(1, ("decimal", "%1.0"), ("decimal", "%1.%2"))
    )
    expected = records(TEXT)
    assert [each["number"] for each in expected] == ["1.0", "1.1", "1.2", None]
    for content in (html, markdown, word):
        assert records(content) == expected


@pytest.mark.parametrize("name", ["rules.pdf", "rules.doc", "rules.md", "rules"])
def test_content_decides_and_not_the_name(name):
    for content in ("Row.", "<p>Row.</p>", docx(paragraph("Row."))):
        assert outline(content, name) == ["Row."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b" \n\n", "it holds no text"),
        (bytes(range(256)) * 4, "binary data"),
        (b"\x1f\x8b\x08", "compressed archive"),
        (b"<?xml version='1.0'?><rules/>", "it is XML"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_cannot_be_read_is_named_with_its_cause(content, cause):
    with pytest.raises(SourceError, match=rf"^book\.txt: .*{cause}"):
        read(content)


def test_a_text_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 1024**2)
    with pytest.raises(SourceError, match="larger than the limit of 1 MB"):
        read("a" * (1024**2 + 1))


def letters(texts):
    return Counter(character for text in texts for character in text if character.isalnum())


def assert_all_kept_and_placed(source):
    found = words(source)
    assert letters(word.read for word in found) == letters([source])
    for word in found:
        if not word.repair:
            assert source[word.place.start : word.place.end] == word.text


def test_real_texts_lose_no_letter_and_place_every_word(shared):
    for path in [*shared.glob("sources/*.txt"), *shared.glob("material/*/*.txt")]:
        assert_all_kept_and_placed(path.read_bytes().decode("utf-8-sig"))


def soup(*parts):
    return st.lists(st.sampled_from(parts), max_size=60).map("".join)


TYPED = (
    *("\n", "\n", "\n", "\r\n", "\f", "\t", " ", " ", "   ", "|", " |\n", "|\n", "-", "---", "=="),
    *("1.1", "2", "a)", "•", "o", "Q.", "> ", "Page 3", ":", ".", "(", "é", "A", "Die", "BOATS"),
    *("the punt may cross the reeds at low", "row-", "Punts row. ", "\u00a0", "+--+", "*"),
)
MARKDOWN = ("# ", "## ", "**", "_", "`", "```", "~~", "[", "]", "](#a)", "\\", "<!--", "-->", "1. ")
TAGS = "p b s del ins table tr td li ol pre h1 sup br nav caption style script title div"
HTML = (
    *(f"<{slash}{tag}>" for tag in TAGS.split() for slash in ("", "/")),
    *("<td colspan=3 rowspan=2>", "<img alt=6>", "<a href=x>", "&amp;", "&#0;", "&nbsp;", "<", "{"),
)


def words_if_any(content):
    try:
        return words(content)
    except SourceError as error:
        assert "holds no text" in str(error)
        return []


@settings(max_examples=300)
@given(soup(*TYPED))
def test_typed_text_loses_no_letter(text):
    if "**" not in text:
        assert_all_kept_and_placed(f"{text}\nEnd")


@settings(max_examples=200)
@given(soup(*TYPED, *MARKDOWN))
def test_markdown_loses_no_word(text):
    source = f"## Boats\n\n{text}"
    kept = " ".join(word.read for word in words(source))
    if "<!--" not in text and "](" not in text:
        assert letters([kept]) == letters([source])


@settings(max_examples=300)
@given(soup(*TYPED, *HTML))
def test_html_loses_no_word_and_places_each(text):
    source = f"<html>{text}"
    found = words_if_any(source)
    for word in found:
        assert 0 <= word.place.start <= word.place.end <= len(source)
    if not re.search("<(?:style|script|img)|<(?![a-z/])|&", text):
        assert letters([re.sub("<[^<>]*>", "", text)]) <= letters(
            re.sub("[¹²³]", lambda m: str(" ¹²³".index(m[0])), f"{w.read} {w.text}") for w in found
        )


@settings(max_examples=100)
@given(st.binary(max_size=200))
@example(b"row")
def test_any_bytes_are_read_or_refused(data):
    try:
        assert all(word.text for word in words(data))
    except SourceError as error:
        assert error.remedy and not (data.isalnum() and data.islower())


WORD_TAGS = "p r t tbl tr tc del ins pPr numPr drawing txbxContent sdt f num footnoteReference br"
WORD_XML = st.recursive(
    st.sampled_from([paragraph("Row."), listed("Sail.", 12), "<w:r><w:t>1.1 a</w:t></w:r>", ""]),
    lambda inner: st.builds(
        lambda tag, parts: f"<w:{tag}>{''.join(parts)}</w:{tag}>",
        st.sampled_from(WORD_TAGS.split()),
        st.lists(inner, max_size=4),
    ),
    max_leaves=20,
)


@settings(max_examples=100)
@given(WORD_XML, st.integers(0, 600), st.binary(max_size=2))
def test_odd_or_damaged_docx_is_read_or_refused(body, at, damage):
    file = docx(paragraph("Boats"), body, numbering=scheme(1, ("upperRoman", "%1.%7")))
    try:
        assert words(file[: at + 4] + damage + file[at + 4 + len(damage) :])[0].text == "Boats"
    except SourceError:
        assert damage


@pytest.mark.parametrize("text", ["Cut\xa0reeds\xa0burn.", "The north–south dyke", "Marsh™ rules"])
def test_windows_signs_are_not_taken_for_another_code_pages_accents(text):
    assert outline(text.encode("cp1252")) == [text.replace("\xa0", " ")]


def test_code_in_markdown_keeps_its_place_across_a_line_end():
    source = "## Boats\n\nRoll `one\ndie` now."
    assert [source[word.place.start : word.place.end] for word in words(source)] == [
        *("Boats", "Roll", "one", "die", "now."),
    ]


def test_a_markdown_heading_may_follow_a_no_break_space():
    assert outline("#\xa0Boats\n\n##\xa0Punts\n\nRow.") == [
        *("heading1: Boats", "heading2: Punts", "Row."),
    ]
