"""Records gain their references and game terms."""

from collections.abc import Iterator, Sequence

from rulebinder.model.document import Document
from rulebinder.model.link import Link
from rulebinder.model.ties import reachable
from rulebinder.references.definitions import find_definitions
from rulebinder.references.mentions import find_mentions
from rulebinder.references.names import NameFinder
from rulebinder.references.record_index import RecordIndex
from rulebinder.references.resolve import Resolution, Resolver
from rulebinder.references.scheme import ReferenceJudge
from rulebinder.references.terms import find_terms
from rulebinder.references.texts import Text, texts_of


def link(group: Sequence[Document]) -> None:
    """Fill in `links`, `terms` and backlinks of works tied by `amends` or `companions`."""
    books = {document.work.id: RecordIndex(document) for document in group}
    defined = {document.work.id: find_definitions(document) for document in group}
    for document in group:
        tied = reachable(document, group)
        others = [other.work.id for other in tied]
        document.links = list(_links(books[document.work.id], [books[work] for work in others]))
        definitions = [defined[work] for work in (document.work.id, *others)]
        numbered = [term for each in (document, *tied) for term in each.work.numbered_terms]
        document.terms = find_terms(document, definitions, numbered)
    _fill_backlinks(group)


def _links(own: RecordIndex, others: Sequence[RecordIndex]) -> Iterator[Link]:
    books = [own, *others]
    texts = [text for record in own.document.records for text in texts_of(record)]
    shapes = {shape for book in books for shape in book.shapes}
    turns = {word.lower() for book in books for word in book.document.work.turn_words}
    mentions = [list(find_mentions(text.text, shapes, turns)) for text in texts]
    scheme = ReferenceJudge(
        books, [(t, m) for t, found in zip(texts, mentions, strict=True) for m in found]
    )
    names = NameFinder(name for book in books for name in book.by_name)
    resolver = Resolver(own, others)
    for text, found in zip(texts, mentions, strict=True):
        links = [
            _link(text, mention.start, mention.end, outcome)
            for mention in found
            if scheme.is_reference(text, mention)
            and (outcome := resolver.number(text.record, mention))
        ]
        if not text.field.endswith("title"):
            taken = {offset for link in links for offset in range(link.start, link.end)}
            links += [
                _link(text, name.start, name.end, outcome)
                for name in names.find(text.text)
                if taken.isdisjoint(range(name.start, name.end))
                and (outcome := resolver.name(text.record, name))
            ]
        links.sort(key=lambda link: link.start)
        yield from (link for link in links if not _is_own_caption(link))


def _link(text: Text, start: int, end: int, outcome: Resolution) -> Link:
    return Link(
        **dict(text.span(start, end)),
        number=text.text[start:end],
        status=outcome.status,
        target=outcome.target,
        candidates=list(outcome.candidates),
    )


def _is_own_caption(link: Link) -> bool:
    return link.field.endswith("title") and link.record in (link.target, *link.candidates)


def _fill_backlinks(group: Sequence[Document]) -> None:
    """Sets each record's `cited_by`, from the wording in force alone."""
    records = {record.id: record for document in group for record in document.records}
    citing: dict[str, dict[str, None]] = {record: {} for record in records}
    for document in group:
        for link in document.links:
            holder = records[link.record]
            amended = {
                "title": holder.amended_title,
                "text": holder.amended,
                "table": holder.amended_table,
            }
            if link.target and link.target != link.record and amended.get(link.field) is None:
                citing[link.target][link.record] = None
    for record in records.values():
        record.cited_by = list(citing[record.id])
