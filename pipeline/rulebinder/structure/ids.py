"""Record ids. They come from printed numbers and titles, and from the words as a last resort.

An id is the work's id, a slash and a name. A name is letters, digits, dots and hyphens, and
"--" joins a record's own name to that of the record that qualifies it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from rulebinder.model.draft import Draft, DraftRecord
from rulebinder.model.ids import digest, slug
from rulebinder.structure.numbers import Number, parse

_LONGEST_QUALIFIER = 70
_NUMBERED = ("section", "rule", "paragraph")


def assign_ids(draft: Draft, work_id: str) -> None:
    """Names each record that has no id yet. Ids that are already given stay as they are."""
    _Namer(draft, work_id).name_all(draft.records, None, False)


class _Namer:
    def __init__(self, draft: Draft, work_id: str) -> None:
        self.work_id = work_id
        self.taken = {record.id for record in draft.walk() if record.id}
        self.repeats: dict[str, int] = {}
        # For each style of number: the last outermost one, what held it, and the current part.
        self.last: dict[str, tuple[tuple[int, ...], DraftRecord | None, str]] = {}
        self.part = ""

    def name_all(
        self, records: Sequence[DraftRecord], parent: DraftRecord | None, in_rule: bool
    ) -> None:
        for record in records:
            numbered = record.kind in _NUMBERED and bool(record.number.text)
            name = (
                self._by_number(record, parent, in_rule) if numbered else _by_words(record, parent)
            )
            if not record.id:
                record.id = self._unique(f"{self.work_id}/{name}", record)
                self.taken.add(record.id)
            self.name_all(record.children, record, in_rule or numbered or record.kind == "erratum")

    def _by_number(self, record: DraftRecord, parent: DraftRecord | None, in_rule: bool) -> str:
        own = _safe(record.number.text)
        number = parse(record.number.text)
        if parent and in_rule:
            if parent.kind == "erratum" or "erratum-" in parent.id:
                return _qualified(parent, own)
            if not _names_itself(record, number):
                return f"{_name(parent)}.{own}" if parent.number.text else _qualified(parent, own)
        else:
            self._note_restart(record, number, parent)
        return f"{self.part}--{own}" if self.part else own

    def _note_restart(
        self, record: DraftRecord, number: Number | None, parent: DraftRecord | None
    ) -> None:
        """Once numbers go back under a new heading, that heading qualifies them all."""
        text = record.number.text
        if number:
            style, order = f"{_names_itself(record, number)} {number.prefix}", number.path[:1]
            order = order if len(number.digits) == 1 else number.case_path[:2]
        else:
            style, order = f"letters {text.isupper()}", (0 if text in "AaIi" else 1,)
        last, holder, part = self.last.get(style, ((), parent, ""))
        goes_back = order[:1] < last[:1] or (
            order <= last and order[1:] in ((), (1,)) and order[0] <= 1
        )
        if goes_back and parent and parent is not holder:
            part = _qualifier(parent)
        self.last[style] = order, parent, part
        self.part = part

    def _unique(self, wanted: str, record: DraftRecord) -> str:
        names = (name for name in self._names(wanted, record) if name not in self.taken)
        return next(names)

    def _names(self, wanted: str, record: DraftRecord) -> Iterator[str]:
        yield wanted
        if (
            record.number.text
            and record.kind != "erratum"
            and (title := slug(record.title.text, 40))
        ):
            yield f"{wanted}-{title}"
        by_words = wanted if wanted.endswith(_digest(record)) else f"{wanted}-{_digest(record)}"
        yield by_words
        # Only records that are the same word for word are told apart by counting.
        for nth in count(self.repeats.get(by_words, 2)):
            self.repeats[by_words] = nth + 1
            yield f"{by_words}-{nth}"


def _names_itself(record: DraftRecord, number: Number | None) -> bool:
    """Whether the number is enough to find the record, as 4.2 and 021 are and "b" is not."""
    if number is None:
        return len(record.number.text) > 2 and not record.number.text.isalpha()
    return (
        record.kind == "paragraph" or len(number.digits) > 1 or bool(number.prefix or number.suffix)
    )


def _by_words(record: DraftRecord, parent: DraftRecord | None) -> str:
    title = slug(record.title.text)
    match record.kind:
        case "furniture":
            return f"furniture-{_digest(record)}"
        case "erratum":
            own = _safe(record.number.text) if record.number.text else title or _digest(record)
            return _qualified(parent, f"erratum-{own}")
        case "footnote" if record.number.text.isalnum():
            return _qualified(parent, f"footnote-{_safe(record.number.text)}")
        case "section" | "rule" | "paragraph" if title:
            # A title such as "1944" must not pass for a number.
            return _qualified(parent, title if re.search("[a-z]{2}", title) else f"section-{title}")
        case "section" if not record.title.text and parent is None:
            return "opening"
        case "table":
            return _qualified(parent, f"table-{title}" if title else "table")
    return _qualified(parent, f"{record.kind}-{title or _digest(record)}")


def _name(record: DraftRecord) -> str:
    return record.id.partition("/")[2]


def _qualifier(record: DraftRecord) -> str:
    name = _name(record)
    if len(name) <= _LONGEST_QUALIFIER:
        return name
    return f"{name.rpartition('--')[2][:40].rstrip('-.')}-{digest(name, length=6)}"


def _qualified(parent: DraftRecord | None, own: str) -> str:
    return f"{_qualifier(parent)}--{own}" if parent else own


def _safe(number: str) -> str:
    return re.sub(r"[^A-Za-z0-9.]+", "-", number)[:40].strip("-.") or digest(number, length=6)


def _digest(record: DraftRecord) -> str:
    words = [text.text for _, text in record.texts()]
    if not any(words) and record.children:
        words = [text.text for _, text in record.children[0].texts()]
    return digest(*" ".join(words).split(), length=6)
