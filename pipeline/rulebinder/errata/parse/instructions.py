"""What an entry says, before any rule has been looked at."""

from dataclasses import dataclass, field
from typing import Literal

from rulebinder.errata.reasons import Reason
from rulebinder.model.erratum import Action

Verb = Literal["replace", "insert", "delete"]
Side = Literal["before", "after"]
ELLIPSES = ("...", "…")


@dataclass(frozen=True, slots=True)
class PlaceStep:
    """Picks sentences, paragraphs, items, lines or words: by position, label or wording."""

    unit: str
    positions: tuple[int, ...] = ()  # from 1; -1 is the last
    label: str | None = None
    having: str | None = None

    @property
    def picks(self) -> bool:
        return bool(self.positions or self.label or self.having)


@dataclass(frozen=True, slots=True)
class Wording:
    """Words that an entry gives as the rule's."""

    text: str
    has_marks: bool = True  # quotation marks, a cell or a paragraph of its own show its ends
    ends_clause: bool = False  # so a stop or comma inside the marks may be the entry's own

    @property
    def is_shortened(self) -> bool:
        return self.text.startswith(ELLIPSES) or self.text.endswith(ELLIPSES)


@dataclass(slots=True)
class Command:
    """An instruction to the reader to change the text."""

    verb: Verb = "replace"
    old: Wording | None = None
    new: Wording | None = None
    after: Wording | None = None  # these two are words that stand beside the place
    before: Wording | None = None
    place: list[PlaceStep] = field(default_factory=list)
    side: Side | None = None  # of the place
    edge: Literal["start", "end"] | None = None  # of the place, or of the rule
    as_unit: str | None = None  # what the wording is called: a sentence, a paragraph, an item
    in_title: bool = False
    whole: bool = False  # it says that it means the whole rule
    nth: int | None = None  # which occurrence of `old`; -1 is the last
    every: bool = False
    is_implied: bool = False  # no verb asks for it
    is_editorial: bool = False  # its verb is one that no rule of play has, such as "delete"
    only_adds: str | None = None  # the word that a remark says is all that was left out
    names_rule: bool = False  # its subject is the rule, as in "this case should read"
    names_new_place: bool = False  # as "add a fourth bullet" does
    is_reference: bool = False  # `old` only points at what goes: "delete the reference to …"
    is_reported: bool = False  # it tells of a change that was made, as a change list does
    rules: list[str] = field(default_factory=list)  # the rules that it names itself
    topic: str = ""  # a label before a colon, which may pick a place but need not fit it
    context: str = ""  # its remaining words, which may narrow the place
    doubt: Reason | None = None  # what makes it unsafe, whatever the rule says

    @property
    def is_plain_addition(self) -> bool:
        is_placed = self.place or self.after or self.before or self.edge or self.side
        return self.verb == "insert" and not is_placed

    @property
    def action(self) -> Action:
        if self.verb != "replace":
            return "append" if self.verb == "insert" else "delete"
        counted = [step for step in self.place if step.picks and step.unit != "word"]
        if self.old or self.in_title:
            return "replace_words"
        if counted:
            return "replace_sentence"
        is_part = self.place or (self.new and self.new.is_shortened)
        return "replace_words" if is_part and not self.whole else "replace_all"


@dataclass(slots=True)
class Claim:
    """Prose that says what holds, and perhaps what does not: "It costs 3, not 2"."""

    subject: str  # what stands before a cue such as "should be"; empty if there is none
    said: str
    old: str | None = None
    rest: str = ""  # what follows the denied words
    has_cue: bool = False  # `said` begins with the new words
    is_literal: bool = False  # the cue is one for wording, so the subject may be the old words
    leads_to: bool = False  # the subject only names a place, as in "a 6 should refer to 4.2"
    rules: list[str] = field(default_factory=list)
    place: list[PlaceStep] = field(default_factory=list)
    topic: str = ""  # as in `Command`
    sentence: str = ""  # that it stands in

    @property
    def text(self) -> str:
        return " ".join(filter(None, [self.subject, self.said, self.rest]))


Instruction = Command | Claim
Role = Literal["harmless", "example", "report", "unknown", "withdraws", "supersedes", "stands"]


@dataclass(frozen=True, slots=True)
class Remark:
    role: Role
    text: str


@dataclass(slots=True)
class ParsedEntry:
    """Every sentence of an entry, each as one of these."""

    commands: list[Command] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    question: str = ""
    reply: str = ""  # "yes" or "no", if the answer opens so

    @property
    def instructions(self) -> list[Instruction]:
        return [*self.commands, *self.claims]

    def has(self, *roles: Role) -> bool:
        return any(remark.role in roles for remark in self.remarks)
