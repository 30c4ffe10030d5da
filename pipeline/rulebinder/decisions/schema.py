"""An editor's decisions, as `fixes.toml` stores them.

Files outlive releases: a key may be added here, but none may be renamed or change its meaning.
"""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from rulebinder.model.erratum import About
from rulebinder.model.record import RecordKind
from rulebinder.model.ruling import RulingKind
from rulebinder.model.stored import FORMAT, TextField

USUAL_ERRATUM_REASON = "Checked against the rule."  # stored when an editor gives none


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty")
    return text


def _nth_of(text: str) -> str:
    match = re.fullmatch(r"([1-9]\d{0,5}) of ([1-9]\d{0,5})", text)
    if not match or int(match[1]) > int(match[2]):
        raise ValueError('write it as "2 of 3"')
    return text


Words = Annotated[str, AfterValidator(_not_blank)]
Scope = Literal["here", "like", "everywhere"]


class Decision(BaseModel):
    model_config = ConfigDict(extra="forbid")

    table: ClassVar[str]  # its name in the file
    by: str
    when: str
    why: str
    line: int = Field(0, exclude=True)  # where it stands in the file, which the loader fills in


class Anchored(Decision):
    """A decision about a record, which holds only while the record has the quoted words."""

    record: str
    quote: str


class Located(Anchored):
    """A decision about one place. `occurrence` picks among repeats and ties it to its record."""

    occurrence: Annotated[str, AfterValidator(_nth_of)] | None = None


class FixDecision(Located):
    """Makes, accepts or rejects the change of `before`, which `quote` holds, to `after`."""

    table = "fix"
    before: str
    after: str
    kind: Literal["misprint", "misreading"] = "misprint"
    verdict: Literal["accept", "reject"] = "accept"
    scope: Scope = "here"
    rival: str | None = None  # like cases of a misreading are only those with this other reading
    field: TextField | None = None  # these three name an empty place, which has no words to quote
    row: Annotated[int, Field(ge=0)] | None = None
    column: Annotated[int, Field(ge=0)] | None = None

    @model_validator(mode="after")
    def _is_a_change(self) -> Self:
        if self.before == self.after:
            raise ValueError("`before` and `after` are the same; use [[confirm]] to keep a word")
        if self.kind == "misreading" and self.verdict == "reject":
            raise ValueError("to reject a reading, fix it or [[confirm]] the right one")
        if self.before.strip():
            _require_quoted(self.before, "before", self.quote)
            if (self.field, self.row, self.column) != (None, None, None):
                raise ValueError("`field`, `row` and `column` go only with an empty `before`")
        elif self.field is None or self.scope != "here":
            raise ValueError("an empty `before` needs the `field` to fill, and takes no `scope`")
        elif (self.field == "table") != (self.row is not None and self.column is not None):
            raise ValueError('`row` and `column` go together, with field = "table"')
        return self


class Confirmation(Located):
    """The page reads `word`, as OCR gave it."""

    table = "confirm"
    word: Words
    scope: Literal["here", "like"] = "here"
    rival: str | None = None  # as for a fix; empty for words that have no other reading

    @model_validator(mode="after")
    def _is_quoted(self) -> Self:
        _require_quoted(self.word, "word", self.quote)
        return self


class StructureDecision(Located):
    """Moves words between records and their parts. It never adds or drops one."""

    table = "structure"
    action: Literal["set", "split", "merge", "table"]
    kind: RecordKind | None = None
    number: str | None = None  # for these three, an empty string is "none"
    title: str | None = None
    parent: str | None = None
    follows: str | None = None  # the sibling that it comes after
    rows: list[list[str]] | None = None

    @model_validator(mode="after")
    def _fits_its_action(self) -> Self:
        settings = (self.kind, self.number, self.title, self.parent, self.follows)
        sets = any(value is not None for value in settings)
        if self.action == "set" and not sets:
            raise ValueError("give a `kind`, `number`, `title`, `parent` or `follows` to set")
        if self.action == "merge" and sets:
            raise ValueError("a merge sets nothing; add a second decision for that")
        if (self.action == "table") != any(c.strip() for row in self.rows or [] for c in row):
            raise ValueError('`rows` and action = "table" go together')
        if self.action in ("split", "table") and not self.quote.strip():
            raise ValueError("`quote` must give the first words of the new record")
        return self


class ErratumDecision(Located):
    """Settles an entry. `old` and `new` spell out an edit, and several such edits add up.

    Here `occurrence` picks among the repeats of `old` in the target.
    """

    table = "erratum"
    verdict: Literal["apply", "hold", "attach"]
    target: str | None = None
    old: str | None = None
    new: str | None = None
    row: Annotated[int, Field(ge=0)] | None = None  # these two name a cell of the target
    column: Annotated[int, Field(ge=0)] | None = None
    about: About | None = None

    @model_validator(mode="after")
    def _names_a_whole_cell(self) -> Self:
        if (self.row is None) != (self.column is None):
            raise ValueError("`row` and `column` go together")
        return self


class Proofread(Decision):
    """A page, or the records from `record` through `through`, checked against the source."""

    table = "proofread"
    file: str | None = None
    page: Annotated[int, Field(ge=1)] | None = None
    record: str | None = None
    through: str | None = None
    words: str | None = None  # a checksum of what was checked

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if (self.page is None) == (self.record is None):
            raise ValueError("give either a `page` or a `record`")
        return self


class PagesDecision(Decision):
    """Takes the pages from `first` through `last` out of the rules. Their words are kept."""

    table = "pages"
    are: Literal["not-rules", "picture"]
    first: Annotated[int, Field(ge=1)]
    last: Annotated[int, Field(ge=1)] | None = None
    file: str | None = None
    quote: str = ""  # words on those pages, so that it cannot take others from a new scan

    @model_validator(mode="after")
    def _runs_forward(self) -> Self:
        if (self.last or self.first) < self.first:
            raise ValueError("`last` comes before `first`")
        return self

    @property
    def numbers(self) -> range:
        return range(self.first, (self.last or self.first) + 1)


class GlyphDecision(Decision):
    """Names a glyph that a PDF's font leaves unnamed, wherever it is used."""

    table = "glyph"
    glyph: Words  # the font's name and the glyph's code in it
    reads: Annotated[str, Field(pattern=r"^\S{1,3}$")]


class RulingDecision(Anchored):
    """A club's own ruling on a rule. `by` is its author, and `when` its date."""

    table = "ruling"
    kind: RulingKind = "ruling"
    text: Words
    by: Words
    when: Words
    why: str = ""


class Dismissal(Decision):
    table = "dismiss"
    code: str
    record: str | None = None
    quote: str = ""  # words of the finding's message


class Decisions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1] = FORMAT
    fix: list[FixDecision] = []
    confirm: list[Confirmation] = []
    structure: list[StructureDecision] = []
    erratum: list[ErratumDecision] = []
    proofread: list[Proofread] = []
    dismiss: list[Dismissal] = []
    pages: list[PagesDecision] = []
    glyph: list[GlyphDecision] = []
    ruling: list[RulingDecision] = []

    def in_order(self) -> Iterator[Decision]:
        """All decisions in the file's order, which is the order in which they take effect."""
        kinds = (self.structure, self.fix, self.confirm, self.erratum, self.proofread, self.dismiss)
        others = (self.pages, self.glyph, self.ruling)
        every: list[Decision] = [d for kind in (*kinds, *others) for d in kind]
        return iter(sorted(every, key=lambda decision: decision.line))


def _require_quoted(words: str, key: str, quote: str) -> None:
    if " ".join(words.split()) not in " ".join(quote.split()):
        raise ValueError(f"`quote` must hold the words of `{key}`")
