import pytest
from pdfs import BOLD, Pdf, blocks_of, prose, wrapped
from PIL import Image


@pytest.mark.parametrize("pictured", [True, False])
def test_a_thumbnails_words_stay_with_its_figure(pictured):
    pdf, sample = Pdf(), f"4.2 Fords. {prose('barge', 4)}"
    y = pdf.paragraphs(56, 100, 400, prose("levy", 4), prose("guard", 4))
    if pictured:  # the words overhang it, as those of a cropped page do
        pdf.image(Image.linear_gradient("L"), 90, y, 170, y + 50)
    pdf.lines(60, y + 8, wrapped(sample, 50, BOLD, 2.5), BOLD, 2.5)
    pdf.paragraphs(56, y + 80, 400, prose("scout", 4))
    assert [(block.kind, block.text.text) for block in blocks_of(pdf)] == [
        ("text", prose("levy", 4)),
        ("text", prose("guard", 4)),
        ("figure", sample),
        ("text", prose("scout", 4)),
    ]
