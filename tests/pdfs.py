"""Small PDFs made on the spot. Positions are points from the page's top left."""

import io
import tempfile
from pathlib import Path

import pypdfium2 as pdfium
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from rulebinder.layout import lay_out
from rulebinder.read import read_file

pdfmetrics.registerFont(TTFont("Vera", "Vera.ttf"))
ROMAN, BOLD, ITALIC = "Times-Roman", "Times-Bold", "Times-Italic"


def prose(name, sentences=3):
    """A paragraph that no other name gives."""
    return " ".join(
        [
            f"The {name} may cross the river at a ford if no enemy unit stands on the far bank.",
            f"It then halts, and the {name} cannot move again until the following morning.",
            f"A leader who rides with the {name} adds one to every roll that it makes.",
            f"When night falls the {name} must return to the nearest friendly village.",
        ][:sentences]
    )


class Pdf:
    def __init__(self, size=(612, 792), **options):
        self._buffer, self.height = io.BytesIO(), size[1]
        self.canvas = Canvas(self._buffer, size, pageCompression=0, invariant=True, **options)

    def text(self, x, y, text, font=ROMAN, size=10, **options):
        self.canvas.setFont(font, size)
        self.canvas.drawString(x, self.height - y, text, **options)
        return self

    def lines(self, x, y, lines, font=ROMAN, size=10):
        """Returns where the next paragraph starts."""
        for index, line in enumerate(lines):
            self.text(x, y + 1.2 * size * index, line, font, size)
        return y + 1.2 * size * len(lines) + 6

    def paragraphs(self, x, y, width, *texts, font=ROMAN, size=10):
        for text in texts:
            y = self.lines(x, y, wrapped(text, width, font, size), font, size)
        return y

    def chart(self, xs, y, rows, step=14):
        for index, row in enumerate(rows):
            for x, cell in zip(xs, row, strict=True):
                self.text(x, y + step * index, cell, ROMAN if index else BOLD)
        return y + step * len(rows) + 6

    def rule(self, left, top, right, bottom):
        self.canvas.line(left, self.height - top, right, self.height - bottom)

    def box(self, left, top, right, bottom, grey=None, radius=0):
        """A frame, or with `grey` a tint."""
        shape = left, self.height - bottom, right - left, bottom - top
        paint = {"stroke": grey is None, "fill": grey is not None}
        self.canvas.setFillGray(grey or 0)
        if radius:
            self.canvas.roundRect(*shape, radius, **paint)
        else:
            self.canvas.rect(*shape, **paint)
        self.canvas.setFillGray(0)

    def image(self, image, left, top, right, bottom):
        self.canvas.drawImage(
            ImageReader(image), left, self.height - bottom, right - left, bottom - top
        )

    def turn(self):
        self.canvas.showPage()

    def data(self):
        if not self._buffer.tell():
            self.canvas.save()
        return self._buffer.getvalue()


def wrapped(text, width, font=ROMAN, size=10):
    return simpleSplit(text, font, size, width)


def photographed(pdf, dpi=150):
    return pdfium.PdfDocument(pdf.data())[0].render(scale=dpi / 72, grayscale=True).to_pil()


def handmade(content, font="", page="", catalog="", resources="", more=()):
    """One page from its content stream. `more` objects are numbered from 6."""
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R{page}"
        f"/Resources<</Font<</F 5 0 R>>{resources}>>>>",
        f"<</Length {len(content)}>>stream\n{content}\nendstream",
        f"<</Type/Font/Subtype/Type1/BaseFont/Helvetica{font}>>",
        *more,
    ]
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n"
    return (text + table + end).encode("latin-1")


def pages_of(pdf):
    """Pages where the text layer serves, and jobs for OCR where it does not."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "book.pdf"
        path.write_bytes(pdf if isinstance(pdf, bytes) else pdf.data())
        return list(read_file(path, path.name, "checksum").pages)


def blocks_of(pdf):
    return lay_out(pages_of(pdf))


def body_of(pdf):
    return [block.text.text for block in blocks_of(pdf) if block.kind != "furniture"]
