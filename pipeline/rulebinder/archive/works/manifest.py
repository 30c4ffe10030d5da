"""`raw/<work>/work.toml`: what a person says about a work."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

from rulebinder.archive.files import checksum
from rulebinder.model.document import Source, Work
from rulebinder.model.errors import SourceError
from rulebinder.model.ids import digest, is_safe_id, slug
from rulebinder.model.stored import FORMAT
from rulebinder.read import toml_files

MANIFEST, DECISIONS = "work.toml", "fixes.toml"


def _plain_name(name: str) -> str:
    if name in ("", ".", "..") or re.search(r"[/\\\0]", name) or Path(name).drive:
        raise ValueError("give a file's name alone, with no folder")
    return name


def _id(name: str) -> str:
    if not is_safe_id(name):
        raise ValueError("an id has only letters, digits and hyphens")
    return name


def _language(code: str) -> str:
    if not re.fullmatch(r"[a-z]{3}", code):
        raise ValueError("give a code such as eng, deu or fra")
    return code


def _sha256(text: str) -> str:
    if not re.fullmatch(r"[0-9a-fA-F]{64}", text):
        raise ValueError("give the 64 characters that `sha256sum FILE` prints")
    return text.lower()


def _date(value: object) -> str:
    if not re.fullmatch(r"\d{4}(-(0\d|1[012])(-[0-3]\d)?)?", str(value)):
        raise ValueError("write a date as 1990, 1990-03 or 1990-03-01")
    return str(value)


def _word(text: str) -> str:
    if not text.isalpha():
        raise ValueError("give one word, in letters alone")
    return text


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _as_text(value: object) -> object:
    return "; ".join(map(str, value)) if isinstance(value, list) else value


_Word = Annotated[str, AfterValidator(_word)]
_Ids = Annotated[list[Annotated[str, AfterValidator(_id)]], BeforeValidator(_as_list)]


class _ListedSource(BaseModel):
    model_config = ConfigDict(extra="forbid")

    file: Annotated[str, AfterValidator(_plain_name)]
    sha256: Annotated[str, AfterValidator(_sha256)]


class _TermEntry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: _Word
    kind: Annotated[_Word, AfterValidator(str.lower)]
    short: _Word | None = None


class Manifest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1] = FORMAT
    title: str = ""
    game: str = ""
    game_title: str | None = None
    kind: Annotated[str, AfterValidator(slug)] | None = None
    date: Annotated[str, BeforeValidator(_date)] | None = None
    edition: Annotated[str | None, BeforeValidator(_as_text)] = None
    publisher: str | None = None
    designer: Annotated[str | None, BeforeValidator(_as_text)] = None
    credits: Annotated[str | None, BeforeValidator(_as_text)] = None
    rights: str | None = None
    language: Annotated[str, AfterValidator(_language)] | None = None
    amends: _Ids = []
    companions: _Ids = []
    supersedes: _Ids = []
    publish: bool = True
    publish_scans: bool = True
    turn_words: Annotated[list[_Word], BeforeValidator(_as_list)] = []
    numbered_terms: list[_TermEntry] = []
    sources: list[_ListedSource] = []


def load_work(folder: Path, *, may_lack_sources: bool = False) -> Work:
    """The work in a folder of `raw/`. With no manifest, it is all the folder's files."""
    if not is_safe_id(folder.name):
        cause = "this folder's name cannot be a work's id"
        raise SourceError(str(folder), cause, "Rename it, using letters, digits and hyphens.")
    if not has_manifest(folder):
        return work_of_files(folder)
    values = toml_files.load(folder / MANIFEST, Manifest).model_dump(exclude={"format"})
    work = Work(id=folder.name, **values)
    if not (work.sources or may_lack_sources):
        remedy = f"List them with `rulebinder add FILE... --work {folder.name}`."
        raise SourceError(str(folder / MANIFEST), "it has no `sources`", remedy)
    if work.game and not is_safe_id(work.game):
        work.game, work.game_title = id_for(work.game), work.game_title or work.game
    return work


def work_of_files(folder: Path) -> Work:
    """What is known of a work without its manifest."""
    sources = [Source(file=path.name, sha256=checksum(path)) for path in files_in(folder)]
    return Work(id=folder.name, sources=sources)


def has_manifest(folder: Path) -> bool:
    """Whether the folder has a work.toml. A misnamed one raises, as it may withhold the work."""
    if os.path.lexists(folder / MANIFEST):
        return True
    for path in folder.iterdir() if folder.is_dir() else ():
        if path.name.lower() in (MANIFEST, f"{MANIFEST}.txt"):
            raise SourceError(str(path), "a manifest has another name", f"Rename it {MANIFEST}.")
    return False


def id_for(name: str) -> str:
    return slug(name) or f"work-{digest(name)}"


def files_in(folder: Path) -> list[Path]:
    """A folder's own source files, in natural order."""
    skipped = {MANIFEST, DECISIONS, "thumbs.db", "desktop.ini"}
    unseen = (".", "~$")  # Word and Excel mark an open file with the second
    files = (path for path in folder.iterdir() if path.is_file())
    return naturally(
        p for p in files if not p.name.startswith(unseen) and p.name.lower() not in skipped
    )


def naturally(paths: Iterable[Path]) -> list[Path]:
    """Sorted with digits as numbers, so that page 2 comes before page 10."""

    def key(path: Path) -> tuple[list[str], str]:
        parts = re.split(r"(\d+)", str(path).casefold())
        return [part.zfill(20) if part.isdigit() else part for part in parts], str(path)

    return sorted(paths, key=key)
