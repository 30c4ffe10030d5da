"""A work as it stands with its decisions, for showing to an editor."""

from dataclasses import dataclass
from pathlib import Path

from rulebinder.archive.building.originals import ArchiveOriginals
from rulebinder.archive.editing import proposals, queue, settling
from rulebinder.archive.editing.passages import Rewording, passages_of, rewordings
from rulebinder.archive.editing.queue import QueueItem
from rulebinder.archive.editing.workspace import Workspace
from rulebinder.decisions.describe import described
from rulebinder.decisions.make.proof import Proof
from rulebinder.decisions.rewrite import as_toml
from rulebinder.export.display.alignment import TOKEN
from rulebinder.export.entry_text import entry_wordings
from rulebinder.model.document import Document
from rulebinder.model.draft import Slot
from rulebinder.model.erratum import Erratum
from rulebinder.model.record import Record
from rulebinder.model.traced import Traced

__all__ = ["PastDecision", "QueueItem", "Rewording", "Snapshot"]


@dataclass(frozen=True)
class PastDecision:
    """A decision in `fixes.toml`, which begins at `line`."""

    line: int  # where it begins in fixes.toml
    summary: str
    by: str
    when: str
    why: str
    toml: str


class Snapshot:
    """Later decisions do not change it. `Editing.snapshot` makes one."""

    def __init__(self, workspace: Workspace, proof: Proof) -> None:
        self._workspace, self._proof = workspace, proof
        self.work: str = proof.work
        self.version: str = proof.version  # differs whenever the files or decisions do
        self.document: Document = proof.document
        self.records: dict[str, Record] = proof.records  # by id, with those of its tied works

    def queue(self) -> list[QueueItem]:
        """What waits for a decision, numbers first."""
        return queue.waiting(self._proof)

    def item(self, item_id: str) -> QueueItem:
        """An item of the queue, or any fix or open finding."""
        if item := queue.find(self._proof, item_id):
            return item
        raise queue.no_such_item(item_id)

    def decisions(self) -> list[PastDecision]:
        """The decisions in `fixes.toml`, oldest first."""
        return [
            PastDecision(d.line, described(d, self.name), d.by, d.when, d.why, as_toml(d))
            for d in self._proof.decisions.in_order()
        ]

    def name(self, record: str) -> str:
        """A record's number and title, or else its kind and first words."""
        return self._proof.name(record)

    def printed(self) -> dict[tuple[str, Slot], Traced]:
        """Each number, title, body and cell as printed, with each word's place in the source."""
        return self._proof.texts

    def source_text(self, file: str) -> str | None:
        """The text that a place's offsets count in. None if the source has no such text."""
        return self._workspace.source_text(self.work, file)

    def page_image(self, file: str, page: int) -> Path | None:
        """A WebP file of the upright page that a place's box is on."""
        return ArchiveOriginals(self._workspace.folders).picture(self.document, file, page)

    def entries(self) -> dict[str, str]:
        """The wording of each errata entry, by id."""
        return entry_wordings(self.document)

    def entries_to_confirm(self) -> list[str]:
        """The entries that ask for no edit and are not signed off."""
        return settling.asking_nothing(self._proof)

    def targets(self, query: str) -> dict[str, str]:
        """The ids of the rules that an entry may mean, best first, each with its first words."""
        return proposals.likely_targets(self._proof, query)

    def without(self, entry: str) -> "Snapshot":
        """The work as it would be if an entry changed nothing."""
        return Snapshot(
            self._workspace, settling.without_entry(self._workspace, self._proof, entry)
        )

    def passages(self, record: str) -> dict[Slot, list[str]]:
        """A rule's title, body and cells in force, each cut into words, marks and spaces."""
        texts = passages_of(self._proof.rule(record))
        return {slot: TOKEN.findall(text) for slot, text in texts.items()}

    def edits(self, entry: str) -> list[Rewording]:
        """What an entry does, as edits of the passages in `without(entry)`."""
        return list(settling.edits_made(self._proof, self.without(entry)._proof, entry))

    def proposal(self, row: Erratum) -> list[Rewording]:
        """What a held erratum would do. Empty if a place is unclear."""
        return [edit for change in self._proposed(row) for edit in rewordings(*change)]

    def redline(self, row: Erratum) -> list[list[tuple[str, str]]]:
        """Each passage that a held erratum would change, in pieces marked "", "del" or "ins"."""
        return [proposals.marked_changes(old, new) for _, _, old, new in self._proposed(row)]

    def _proposed(self, row: Erratum) -> list[tuple[str, Slot, str, str]]:
        return [
            (record, slot, passages_of(self.records[record])[slot], new)
            for (record, slot), new in proposals.proposed_passages(self._proof, row).items()
        ]
