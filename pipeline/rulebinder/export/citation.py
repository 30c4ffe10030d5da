"""Citations of rules, errata and fixes. The site's `citation.js` words them the same way."""

import json
import re
from dataclasses import dataclass

from rulebinder.export.cautions import HELD
from rulebinder.export.urls import fix_url, url_of
from rulebinder.model.document import Work
from rulebinder.model.fix import Fix
from rulebinder.model.record import Record

_LABEL_WORDS = 7  # opening words that stand for a record with no number or title
_TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_TEX |= {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
_TEX |= {"→": r"\textrightarrow{}", "←": r"\textleftarrow{}"}
_TEX |= {"<": r"\textless{}", ">": r"\textgreater{}"} | {sign: "\\" + sign for sign in "&%$#_"}


@dataclass(frozen=True, slots=True)
class Cited:
    """What tells one citation from the others in its work."""

    id: str
    title: str
    path: str  # the permalink, from the site's root
    note: str  # the source's checksum and the errata applied
    author: str | None  # a fix is its maker's, and all else the book's
    date: str | None


@dataclass(frozen=True, slots=True)
class Citation:
    cited: Cited
    work: Work
    archive: str  # the archive's title
    root: str  # the site's address, with its final slash

    @property
    def url(self) -> str:
        return self.root + self.cited.path

    def text(self) -> str:
        book = self.work.title + (f" ({self.work.date})" if self.work.date else "")
        opening = (self.cited.author, f"“{self.cited.title}”, in {book}", self.archive)
        sentences = " ".join(part.removesuffix(".") + "." for part in opening if part)
        return f"{sentences} <{self.url}>. {self.cited.note}".rstrip()

    def bibtex(self) -> str:
        fields = {
            "author": self.cited.author and f"{{{_tex(self.cited.author)}}}",
            "title": f"{{{_tex(self.cited.title)}}}",
            "booktitle": _tex(self.work.title),
            "publisher": _tex(self.archive),
            "year": "".join(map(str, _date_parts(self.cited.date)[:1])) or "n.d.",
            "url": self.url,
            "note": _tex(self.cited.note),
        }
        key = re.sub(r"[^A-Za-z0-9.:-]", "-", self.cited.id.replace("/", ":"))
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        return f"@incollection{{{key},\n{lines}}}"

    def csl(self) -> str:
        date = _date_parts(self.cited.date)
        item = {
            "id": self.cited.id,
            "type": "chapter",
            "title": self.cited.title,
            "container-title": self.work.title,
            "author": self.cited.author and [{"literal": self.cited.author}],
            "issued": date and {"date-parts": [date]},
            "archive": self.archive,
            "URL": self.url,
            "note": self.cited.note,
        }
        return json.dumps([{k: v for k, v in item.items() if v}], indent=2, ensure_ascii=False)


def label_of(record: Record) -> str:
    """A short name for a record: its number and title, or else its first words."""
    named = " ".join(filter(None, [record.number, record.amended_title or record.title]))
    if record.kind == "footnote":
        return f"Footnote {named}".strip()
    words = record.in_force.split(maxsplit=_LABEL_WORDS)
    opening = " ".join(words[:_LABEL_WORDS]) + "…" * (len(words) > _LABEL_WORDS)
    return named or opening or record.kind.capitalize()


def cite_record(record: Record, work: Work) -> Cited:
    title, note = label_of(record), _sources(work, {place.file for place in record.places})
    if record.kind == "erratum":
        title = f"Erratum: {title}"
    else:
        applied = (step.erratum + f" ({step.date})" * bool(step.date) for step in record.history)
        note += f" Errata applied: {'; '.join(applied) or 'none'}."
        note += f" {HELD}" * bool(record.held_errata)
    return Cited(record.id, title, url_of(record.id), note.strip(), work.credits, work.date)


def cite_fix(fix: Fix, record: Record, work: Work) -> Cited:
    status = f" ({fix.status})" * (fix.status != "applied")
    title = f"{fix.kind.capitalize()} in {label_of(record)}{status}: {_change(fix)}"
    sources = _sources(work, {fix.place.file} if fix.place else set())
    note = f"{sources} {fix.status.capitalize()}."
    name, path = f"{work.id}/{fix.id}", fix_url(work.id, fix.id)
    # Only an editor's decision is dated. Any other fix goes by the date of the book that it is in.
    return Cited(name, title, path, note.strip(), fix.by or "Anonymous", fix.when or work.date)


def _change(fix: Fix) -> str:
    """A fix in words: for ‘this’ read ‘that’."""
    before, after = (f"‘{' '.join(words.split())}’" for words in (fix.before, fix.after))
    if fix.before == fix.after:
        return before
    if fix.before and fix.after:
        return f"for {before} read {after}"
    return f"add {after}" if fix.after else f"delete {before}"


def _sources(work: Work, files: set[str]) -> str:
    sources = [source for source in work.sources if source.file in files] or work.sources
    named = "; ".join(f"{source.file}, SHA-256 {source.sha256}" for source in sources)
    return f"Source: {named}." if named else ""


def _date_parts(written: str | None) -> list[int]:
    date = re.match(r"([0-9]{4})(?:-([0-9]{2}))?(?:-([0-9]{2}))?", written or "")
    return [int(part) for part in date.groups() if part] if date else []


def _tex(text: str) -> str:
    return "".join(_TEX.get(character, character) for character in text)
