import pytest
import word_files
from archives import write
from pdfs import Pdf, prose, wrapped

from rulebinder import Archive, convert

PLAIN = prose("militia")


def coloured(path):
    document = convert(path)
    return [
        (record.text[style.start : style.end], style.colour)
        for record in document.records
        for style in record.styles
        if style.style == "coloured"
    ]


def pdf_in_colour():
    pdf = Pdf()
    y = pdf.paragraphs(56, 100, 400, PLAIN)
    pdf.canvas.setFillColorRGB(0, 0, 1)
    pdf.lines(56, y, wrapped("Guns never ford.", 400))
    return pdf.data()


def docx_in_colour():
    changed = word_files.run("Guns never ford.", '<w:color w:val="0000FF"/>')
    return word_files.docx(word_files.paragraph(word_files.run(f"{PLAIN} "), changed))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("book.pdf", pdf_in_colour()),
        ("book.docx", docx_in_colour()),
        (
            "book.html",
            f"<style>.new{{color:#00c}}</style><p>{PLAIN} <i class=new>Guns never ford.</i>",
        ),
        ("book.html", f"<p>{PLAIN} <font color=blue>Guns <b>never</b> ford.</font>"),
    ],
    ids=["pdf", "docx", "css", "font"],
)
def test_wording_in_colour_is_marked(name, content, tmp_path):
    assert coloured(write(tmp_path, name, content)) == [("Guns never ford.", "blue")]


def test_the_usual_ink_greys_and_links_are_not_marked(tmp_path):
    page = f"""<style>body{{color:navy}} a{{color:green}}</style><p>{PLAIN} {PLAIN} <a href=#x>See
        this.</a> <span style="color:#555">Quiet.</span> <span style="color:red">Halt.</span>"""
    assert coloured(write(tmp_path, "book.html", page)) == [("Halt.", "red")]


def test_the_site_shows_the_colour(tmp_path):
    archive = Archive(tmp_path / "archive")
    archive.add(write(tmp_path, "book.html", f"<p>{PLAIN} <font color=blue>Guns stop.</font>"))
    archive.build()
    pages = "".join(path.read_text("utf-8") for path in archive.path.glob("site/works/**/*.html"))
    assert '<span class="rb-ink rb-blue" title="Printed in blue">Guns stop.</span>' in pages
