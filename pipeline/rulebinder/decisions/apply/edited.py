"""A draft under edit: where each decision's words are now, and which decisions are stale."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rulebinder.decisions.anchors import WORDS_TO_FOLLOW, JoinedText, RecordText, Span, Spot
from rulebinder.decisions.notices import moved, stale
from rulebinder.decisions.schema import Decision, Located
from rulebinder.model.draft import Draft, DraftRecord, Slot
from rulebinder.model.passage import Passage
from rulebinder.model.traced import Traced
from rulebinder.structure.ids import assign_ids

_Search = Callable[[JoinedText, bool], list[Span]]


class StaleError(Exception):
    """The decision does not match the book. The message is a sentence that says why."""


def text_of(records: Iterable[DraftRecord]) -> JoinedText:
    return JoinedText(
        RecordText(r.id, slot, text.text) for r in records for slot, text in r.texts()
    )


def text_at(record: DraftRecord, slot: Slot) -> Traced | None:
    return next((text for own, text in record.texts() if own == slot), None)


class EditedDraft:
    def __init__(self, draft: Draft, work_id: str) -> None:
        self.draft, self.work_id = draft, work_id
        self.named = {record.id: record for record in draft.walk()}  # former ids stay in it
        # For each record, those that an editor moved its words to.
        self.successors: dict[DraftRecord, list[DraftRecord]] = defaultdict(list)
        self._moved_to: DraftRecord | None = None

    @contextmanager
    def deciding(self, decision: Decision) -> Iterator[None]:
        """Reports the decision if it is stale, or if its words are in another record now."""
        self._moved_to = None
        try:
            yield
        except StaleError as error:
            record = self.lookup(getattr(decision, "record", None) or "")
            self.draft.findings.append(stale(decision, record.id if record else None, str(error)))
        else:
            if self._moved_to:
                self.draft.findings.append(moved(decision, self._moved_to.id))

    def lookup(self, name: str) -> DraftRecord | None:
        """The record with this id, which may be given with or without the work's."""
        return self.named.get(name) or self.named.get(f"{self.work_id}/{name}")

    def passage(self, spot: Spot) -> Passage:
        record = self.named[spot.record]
        return Passage(record, spot.slot, text_at(record, spot.slot) or Traced())

    def find_words(self, decision: Located, words: str, instead: str = "") -> tuple[Spot, bool]:
        """Where the words stand, and whether the text there reads `instead` already."""
        changed: list[Span] = []

        def search(text: JoinedText, loosely: bool) -> list[Span]:
            old = text.matches(decision.quote, words, loosely=loosely)
            new = text.matches(decision.quote, words, loosely=loosely, reading=instead)
            changed[:] = [span for span in new if not any(_holds(o, span) for o in old)]
            unchanged = [span for span in old if not any(_holds(n, span) for n in changed)]
            return unchanged if len(unchanged) == len(old) > 0 else sorted(unchanged + changed)

        spot, span = self._find(decision, search)
        return spot, span in changed

    def find_start(self, decision: Located) -> Spot:
        """Where the quotation begins. Its first word may be read differently now."""

        def search(text: JoinedText, loosely: bool) -> list[Span]:
            return text.openings(decision.quote, loosely=loosely)

        return self._find(decision, search)[0]

    def find_record(self, decision: Located) -> DraftRecord:
        """The record that has the quotation, or else the one that opens with it."""
        record = self.lookup(decision.record)
        if record and self.is_live(record):
            own = text_of([record])
            words = decision.quote.split()
            if not words or any(own.matches(decision.quote, w, loosely=True) for w in words):
                return record
        spot = self.find_start(decision)
        found = self.named[spot.record]
        if text_of([found]).span(spot)[0]:
            raise StaleError(f"“{decision.quote}” is inside {found.id} now.")
        return found

    def is_live(self, record: DraftRecord) -> bool:
        return any(record is other for other in self.draft.walk())

    def _find(self, decision: Located, search: _Search) -> tuple[Spot, Span]:
        record = self.lookup(decision.record)
        nth, total = map(int, (decision.occurrence or "1 of 1").split(" of "))
        for texts, is_own in self._places_to_look(decision, record):
            for loosely in (False,) if decision.occurrence else (False, True):
                count = 0
                for text in texts:
                    found = search(text, loosely)
                    if len(found) == total and (spot := text.spot(found[nth - 1])):
                        self._moved_to = None if is_own else self.named[spot.record]
                        return spot, found[nth - 1]
                    count = count or len(found)
                if count:
                    raise StaleError(
                        f"“{decision.quote}” fits {count} {'place' if count == 1 else 'places'}, "
                        f"not {total}. Quote more words, or say which with `occurrence`."
                    )
        if record is None:
            raise StaleError(f"There is no record {decision.record} with “{decision.quote}”.")
        raise StaleError(f"{record.id or decision.record} no longer reads “{decision.quote}”.")

    def _places_to_look(
        self, decision: Located, record: DraftRecord | None
    ) -> Iterator[tuple[list[JoinedText], bool]]:
        """First its record and that one's successors, then where a new reading may have put it."""
        if record:
            own = [text_of([record])]
            if self.successors.get(record):
                family = self._family(record)
                own.append(text_of(r for r in self.draft.walk() if r in family))
            yield own, True
        if decision.occurrence or len(decision.quote.split()) < WORDS_TO_FOLLOW:
            return
        records = list(self.draft.walk())
        if record is None:
            yield [text_of(records)], False
        elif record in records:
            at = records.index(record)
            near = {*records[max(0, at - 1) : at + 2], *record.children}
            yield [text_of(r for r in records if r in near)], False

    def _family(self, record: DraftRecord) -> set[DraftRecord]:
        family, new = {record}, {record}
        while new := {other for one in new for other in self.successors.get(one, [])} - family:
            family |= new
        return family

    def rename(self, record: DraftRecord, former: str = "") -> None:
        """Gives it the id that its present kind, number and title call for.

        Records below it whose ids were made from its own, or from `former`, are renamed too.
        """
        old = former or record.id
        qualified = (f"{old}--", f"{old}.")
        for one in record.walk():
            if one is record or (old and one.id.startswith(qualified)):
                one.id = ""
        assign_ids(self.draft, self.work_id)
        self.named.update((one.id, one) for one in record.walk())

    def current_id(self, name: str | None) -> str | None:
        """The id of the record that now stands for this one."""
        record = self.lookup(name or "")
        while record and not self.is_live(record):
            record = self.successors[record][-1] if self.successors.get(record) else None
        return record.id if record else name


def _holds(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]
