"""A work's document JSON: `corpus/works/<work>.json`."""

from typing import Literal

from rulebinder.model.erratum import Erratum
from rulebinder.model.finding import Finding
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.link import Link, Term
from rulebinder.model.page import PageInfo
from rulebinder.model.record import Record
from rulebinder.model.ruling import ClubRuling
from rulebinder.model.stored import FORMAT, Stored


class Source(Stored):
    """A file that a work is read from."""

    file: str
    """Its name."""
    sha256: str
    """The checksum of its bytes."""


class NumberedTerm(Stored):
    """Things that one game counts off, such as Alarm 1 and Alarm 2."""

    name: str
    """The word before the number."""
    kind: str
    """The kind of term that they are."""
    short: str | None = None
    """The letter of a short form, such as A for A2."""


class Work(Stored):
    """A book, booklet or sheet."""

    id: str
    """Its folder in `raw/`, and the first part of its records' ids."""
    title: str = ""
    """Its title."""
    game: str = ""
    """The id of its game."""
    game_title: str | None = None
    """The game's name."""
    kind: str | None = None
    """Such as rulebook, paragraph-booklet or errata."""
    date: str | None = None
    """Its date: 1990, 1990-03 or 1990-03-01."""
    edition: str | None = None
    """Its edition or version, such as 2nd Edition."""
    publisher: str | None = None
    """Who published it."""
    designer: str | None = None
    """Who designed the game."""
    credits: str | None = None
    """Who made it."""
    rights: str | None = None
    """Who owns it, and on what terms it is shown."""
    language: str | None = None
    """A three-letter code, such as eng."""
    amends: list[str] = []
    """The works that its errata change."""
    companions: list[str] = []
    """Booklets from the same box."""
    supersedes: list[str] = []
    """The earlier editions that it replaces. Their errata do not carry over."""
    superseded_by: list[str] = []
    """All of its later editions, the nearest first. A build works it out."""
    publish: bool = True
    """Whether it appears on the site and in the site's downloads."""
    publish_scans: bool = True
    """Whether pictures of its pages do."""
    sources: list[Source] = []
    """Its files, in reading order."""
    turn_words: list[str] = []
    """Its own words that send the reader to a paragraph, as "turn to" does."""
    numbered_terms: list[NumberedTerm] = []
    """The things that its game counts off."""


class Proofreading(Stored):
    """How much of a work an editor has checked against its sources."""

    done: int = 0
    """How many units are checked."""
    total: int = 0
    """How many there are."""
    unit: Literal["page", "record"] = "page"
    """Pages if the work has any, else records."""


class Restructuring(Stored):
    """An editor's correction of the outline, which changes no word."""

    record: str
    """The record that came of it."""
    action: Literal["set", "split", "merge", "table", "not-rules", "picture"]
    """What was done."""
    by: str
    """Who did it."""
    when: str
    """The date."""
    reason: str
    """Why."""


class Document(Stored):
    """One work, with all that is known about it. Lists are in reading order."""

    format: Literal[1] = FORMAT
    work: Work
    records: list[Record] = []
    links: list[Link] = []
    errata: list[Erratum] = []
    fixes: list[Fix] = []
    findings: list[Finding] = []
    terms: list[Term] = []
    doubts: list[Doubt] = []
    pages: list[PageInfo] = []
    proofread: Proofreading = Proofreading()
    restructurings: list[Restructuring] = []
    rulings: list[ClubRuling] = []
