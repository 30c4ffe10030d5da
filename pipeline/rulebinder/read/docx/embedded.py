"""A document inside a Word document: a web page, a text, another document or a workbook."""

from dataclasses import replace

from rulebinder.model.block import Block, Content
from rulebinder.model.place import Place
from rulebinder.model.traced import Traced
from rulebinder.read.markup.zipped import Zipped
from rulebinder.read.sniff import HEAD_BYTES, sniff


def read_embedded(data: bytes, name: str) -> Content | None:
    from rulebinder.read import doc, docx, text
    from rulebinder.read.sheets.xlsx import read_xlsx

    match sniff(data[:HEAD_BYTES], name):
        case "container":
            zipped = Zipped(data, name)
            is_workbook = "xl/workbook.xml" in zipped.parts
            return read_xlsx(zipped) if is_workbook else docx.read_docx(zipped, is_embedded=True)
        case "doc":
            return doc.converted(data, name)
        case "text":
            content = text.content_of(data, name)
            return Content(
                [_unplaced(each, name) for each in content.blocks], findings=content.findings
            )
    return None


def _unplaced(block: Block, name: str) -> Block:
    """The block without its offsets, which point into the part and not into the file."""

    def moved(text: Traced) -> Traced:
        return Traced.of_words(replace(word, place=Place(name), rest=None) for word in text.words)

    return replace(
        block, text=moved(block.text), rows=tuple(tuple(map(moved, r)) for r in block.rows)
    )
