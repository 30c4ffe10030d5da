"""Layers, stencils and comments: what a PDF holds beside the words of its page."""

import pypdfium2 as pdfium
import pytest
from pdfs import Pdf, handmade, pages_of, photographed

from rulebinder.model.page import ScanJob
from rulebinder.ocr.prepare.load import load_image, page_image
from rulebinder.read import scan_job


def line(text, y=700, mode=0):
    return f"BT /F 11 Tf {mode} Tr 72 {y} Td ({text}) Tj ET\n"


def layered(content, form=""):
    """Layer A is on, and layer B is off. /X is a form on layer B."""
    shape = f"<</Subtype/Form/BBox[0 0 612 792]/OC 7 0 R/Length {len(form)}>>"
    return handmade(
        content,
        catalog="/OCProperties<</OCGs[6 0 R 7 0 R]/D<</OFF[7 0 R]>>>>",
        resources="/Properties<</A 6 0 R/B 7 0 R>>/XObject<</X 8 0 R>>",
        more=[
            "<</Type/OCG/Name(A)>>",
            "<</Type/OCG/Name(B)>>",
            f"{shape}stream\n{form}\nendstream",
        ],
    )


def wording(page):
    return " ".join(word.text for word in page.words)


SHOWN, DRAFT = "Punts move two hexes.", "Punts move nine hexes."


@pytest.mark.parametrize("y", [700, 600], ids=["under the shown line", "apart"])
@pytest.mark.parametrize("draft", ["/OC /B BDC {} EMC ", "/X Do "], ids=["marked", "form"])
def test_a_layer_that_is_off_is_reported_and_not_read(draft, y):
    content = f"{draft.format(line(DRAFT, y))}/OC /A BDC {line(SHOWN)} EMC"
    [page] = pages_of(layered(content, line(DRAFT, y)))
    assert wording(page) == SHOWN
    assert [each.message.partition(": ")[2] for each in page.findings] == [DRAFT]


def test_a_word_that_both_layers_have_is_kept():
    [page] = pages_of(layered(f"/OC /B BDC {line(SHOWN)} EMC /OC /A BDC {line(SHOWN)} EMC"))
    assert wording(page) == SHOWN


def test_a_layer_that_is_off_is_not_in_the_picture(tmp_path):
    document = pdfium.PdfDocument(layered(f"{line(SHOWN)}/OC /B BDC {line(DRAFT, 300)} EMC"))
    document.new_page(612, 792, index=0)
    document.save(tmp_path / "book.pdf")
    document.close()
    job = scan_job(tmp_path / "book.pdf", "book.pdf", "checksum", 2)
    picture = load_image(job, 72).image.convert("L")
    assert picture.crop((0, 0, 612, 200)).getextrema()[0] < 128
    assert picture.crop((0, 200, 612, 792)).getextrema() == (255, 255)


def test_a_stencil_is_text_only_if_something_is_painted_through_it():
    filled = f"q {line('BOATS', 740, mode=7)} 60 730 200 30 re f Q "
    [page] = pages_of(handmade(f"{filled}{line(SHOWN)}q {line(DRAFT, 600, mode=7)} Q"))
    assert wording(page) == f"BOATS {SHOWN}"
    assert [each.message.partition(": ")[2] for each in page.findings] == [DRAFT]


def commented_scan(ocr_layer):
    pdf = Pdf()
    pdf.image(photographed(Pdf().text(72, 100, SHOWN), dpi=72), 0, 0, 612, 792)
    if ocr_layer:
        pdf.text(72, 100, SHOWN, mode=3)
    pdf.canvas.freeTextAnnotation(DRAFT, "/Helv 14 Tf 0 g", Rect=(72, 300, 400, 340))
    return pdf


@pytest.mark.parametrize("ocr_layer", [False, True])
def test_a_comment_on_a_scan_is_reported(ocr_layer):
    [read] = pages_of(commented_scan(ocr_layer))
    page = read.known if isinstance(read, ScanJob) else read
    assert [(each.code, each.message.partition(": ")[2]) for each in page.findings] == [
        ("pdf-comment", DRAFT)
    ]


def test_ocr_is_not_shown_a_comment_but_the_editor_is():
    drawn = line(DRAFT, 10)
    comment = f"/Annots[<</Subtype/FreeText/Rect[0 0 300 40]/Contents({DRAFT})/AP<</N 6 0 R>>>>]"
    look = f"<</Subtype/Form/BBox[0 0 300 40]/Length {len(drawn)}>>stream\n{drawn}\nendstream"
    [job] = pages_of(handmade(picture_of_paper(), page=comment, more=[look]))
    assert load_image(job, 72).image.convert("L").getextrema()[0] > 200
    assert page_image(job, job.known.info, 72).convert("L").getextrema()[0] < 128


def picture_of_paper():
    return "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID F0> EI Q"


def test_a_strike_out_on_a_scan_is_reported():
    stroke = "/Subtype/StrikeOut/Rect[72 690 200 710]/QuadPoints[72 710 200 710 72 690 200 690]"
    [job] = pages_of(handmade(picture_of_paper(), page=f"/Annots[<<{stroke}>>]"))
    assert "strikes out" in job.known.findings[0].message
