"""The PDF that each rulebook offers. One that has not changed is not set again."""

from pathlib import Path

from rulebinder.export.display.tied_works import TiedWorks
from rulebinder.export.handout.compose import compose
from rulebinder.export.handout.model import Options
from rulebinder.export.handout.scope import Coverage
from rulebinder.model.document import Document
from rulebinder.model.errors import RulebinderError


class Handouts:
    def __init__(self, folder: Path, corpus: Path) -> None:
        self._folder, self._corpus = folder, corpus
        self._used: set[Path] = set()
        self.notices: list[str] = []

    def pdf(self, document: Document, tied: TiedWorks) -> bytes | None:
        """A work's PDF. None for an errata sheet, or after a failure, which becomes a notice."""
        if document.work.kind == "errata" or not document.records:
            return None
        try:
            return self._made_or_kept(document, tied)
        except Exception as error:  # the site is worth more than one download
            cause = error.cause if isinstance(error, RulebinderError) else repr(error)
            self.notices.append(
                f"{document.work.id}: the site has no PDF of it ({cause}). "
                "Try `rulebinder export` to Word, and report this fault."
            )
            return None

    def drop_unused(self) -> None:
        for file in set(self._folder.glob("*")) - self._used:
            file.unlink(missing_ok=True)

    def _made_or_kept(self, document: Document, tied: TiedWorks) -> bytes:
        from rulebinder.export.handout.pdf import fingerprint, write_pdf

        handout = compose(Coverage(document, tied, Options()), self._corpus)
        kept = self._folder / f"{fingerprint(handout, self._corpus)}.pdf"
        self._used.add(kept)
        # A build that was stopped may have left half a file.
        if kept.is_file() and (data := kept.read_bytes()).rstrip().endswith(b"%%EOF"):
            return data
        data, notices = write_pdf(handout, self._corpus)
        self.notices += notices
        if not notices:  # else a font may be installed before the next build
            self._folder.mkdir(exist_ok=True)
            kept.write_bytes(data)
        return data
