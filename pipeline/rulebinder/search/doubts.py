"""Every reason to distrust a record's wording, as sentences for whoever is shown it."""

from collections import defaultdict
from collections.abc import Sequence

from rulebinder.export.cautions import (
    DELETED,
    HELD,
    SUPERSEDED,
    UNCHECKED,
    held_entries,
    lapsed_entries,
)
from rulebinder.export.in_force import is_deleted
from rulebinder.model.document import Document
from rulebinder.model.record import Record

REPLACED = "Another printing replaces this wording."
_WORDS_NAMED = 3  # more would push a result's excerpt off a phone's screen


class Doubts:
    def __init__(self, document: Document) -> None:
        self._held, self._lapsed = held_entries(document), lapsed_entries(document)
        self._is_superseded = bool(document.work.superseded_by)
        self._unchecked = {record.id for record in document.records if record.unchecked}
        self._stale = [found.message for found in document.findings if found.code == "stale-work"]
        self._words: dict[str, list[str]] = defaultdict(list)
        for doubt in document.doubts:
            self._words[doubt.record].append(doubt.word)
        for fix in document.fixes:
            if fix.status == "proposed" and fix.kind in ("misreading", "misprint"):
                self._words[fix.record].append(fix.before or fix.after)

    def about(
        self, record: Record, quoted: Sequence[str] = (), most_words: int | None = _WORDS_NAMED
    ) -> list[str]:
        """The sentences for a record, and for the `quoted` records that are shown as part of it."""
        shown = [record.id, *quoted]
        words = list(dict.fromkeys(word for name in shown for word in self._words[name]))
        named = ", ".join(f"“{word}”" for word in words[:most_words])
        if most_words and len(words) > most_words:
            named += f" and {len(words) - most_words} more"
        sentences = [
            SUPERSEDED if self._is_superseded else None,
            HELD if any(self._held[name] for name in shown) else None,
            DELETED if is_deleted(record) and not quoted else None,
            REPLACED if record.replaced_by else None,
            self._lapsed.get(record.id),
            UNCHECKED if self._unchecked.intersection(shown) else None,
            f"May be misread or misprinted: {named}." if words else None,
        ]
        return [*filter(None, sentences), *self._stale]
