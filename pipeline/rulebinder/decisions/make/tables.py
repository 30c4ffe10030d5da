"""Makes the decision for a table from a file of its rows."""

from pathlib import Path

from rulebinder.decisions.apply.tables import ELLIPSIS
from rulebinder.decisions.make.locate import locate
from rulebinder.decisions.make.maker import DecisionMaker
from rulebinder.decisions.schema import Decision
from rulebinder.model.errors import UsageError
from rulebinder.read.toml_files import read_text


def table_from_file(
    maker: DecisionMaker, record: str, path: Path, title: str | None, start: str | None
) -> Decision:
    """A table's decision, from a file with a line for each row and tabs or | between cells."""
    if not path.exists():
        raise UsageError(str(path), "there is no such file", "Name a file of rows.")
    text = read_text(path)
    separator = "\t" if "\t" in text else "|"
    lines = (line for line in text.split("\n") if line.strip())
    rows = [[cell.strip() for cell in line.split(separator)] for line in lines]
    first = title or next((cell for row in rows for cell in row if cell), None)
    if first is None:
        raise UsageError(str(path), "it has no cells", "Give each row a line.")
    if maker.proof.record(record).table:
        return maker.restructure(record, "table", title=title, rows=rows)
    spot = locate(maker.proof, record, start or first.partition(ELLIPSIS)[0], None, None)
    return maker.restructure_at(spot, "table", title=title, rows=rows)
