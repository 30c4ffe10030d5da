"""What the readers make of a fixture, in a form that is short to write down."""

from support import read


def outline(content, name="book.txt"):
    """A string for each block, marked with its kind; a list of rows for a table."""
    return [_shown(block) for block in read(content, name).blocks]


def _shown(block):
    if block.rows:
        return [[cell.text for cell in row] for row in block.rows]
    kind = "aside" if block.aside else block.kind
    return block.text.text if kind == "text" else f"{kind}{block.level or ''}: {block.text.text}"


def words(content):
    return [
        word
        for block in read(content).blocks
        for text in (block.text, *(cell for row in block.rows for cell in row))
        for word in text.words
    ]


def repairs(content):
    return [(word.read, word.text) for word in words(content) if word.repair]


def findings(content):
    return {finding.code: finding.message for finding in read(content).findings}
