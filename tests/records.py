"""Documents built straight from records, for the stages that come after structure."""

from rulebinder.model.document import Document, Work
from rulebinder.model.record import Record, Table


def record(name, text="", title=None, under=None, rows=None, **fields):
    """A rule or paragraph if its name ends in a number, else a section: "basic--4.2", "basic"."""
    number = name.rpartition("--")[2]
    if any(map(str.isdigit, number)):
        fields = {"number": number, "kind": "rule" if "." in number else "paragraph", **fields}
    else:
        fields = {"kind": "table" if rows else "section", **fields}
    table = rows and Table(header=rows[0], rows=rows[1:])
    fields = {"printed": text, **fields}
    return Record(id=name, text=text, title=title, parent=under, table=table, **fields)


def work(*records, id="book", errata=(), pages=(), **fields):
    def full(name):
        return name and f"{id}/{name}"

    named = [
        r.model_copy(
            update={"id": full(r.id), "parent": full(r.parent), "replaced_by": full(r.replaced_by)}
        )
        for r in records
    ]
    described = Work(**{"id": id, "title": id, "game": id, **fields})
    return Document(work=described, records=named, errata=list(errata), pages=list(pages))
