"""What an entry asks for, before any rule has been looked at."""

from dataclasses import dataclass
from typing import Literal

from rulebinder.model.erratum import Action

Unit = Literal["paragraph", "item", "sentence", "line", "word"]


@dataclass(frozen=True, slots=True)
class Step:
    """Picks units of a text by position, by printed label or by their first words."""

    unit: Unit
    positions: tuple[int, ...] = ()  # from 1; -1 is the last
    label: str | None = None
    opening: str | None = None


@dataclass(frozen=True, slots=True)
class Edit:
    verb: Literal["replace", "insert", "delete", "set"]
    new: str = ""
    old: str | None = None  # the words to replace or delete, or to insert beside
    ahead: str = ""  # the words that follow an insertion
    place: tuple[Step, ...] = ()  # outermost first; none means the whole rule
    side: Literal["before", "after"] | None = None
    as_unit: Unit | None = None  # what the inserted wording is called
    in_title: bool = False
    whole: bool = False  # it says that it means the whole rule
    nth: int | None = None  # which occurrence of `old` it means; -1 is the last
    every: bool = False  # it says that it means each occurrence
    quoted: bool = True  # quotation marks, or the like, show where `old` begins and ends
    implied: bool = False  # no verb asks for it
    reported: bool = False  # it tells of a change that was made
    rules: tuple[str, ...] = ()  # the rules that this instruction itself names
    opens_with_rule: bool = False
    context: str = ""  # its remaining words, which may narrow the place
    preamble: str = ""  # the sentences before the entry's first instruction
    spare: tuple[str, ...] = ()  # the quotations among them
    doubt: str | None = None  # why it is unsafe, whatever the rule says

    @property
    def is_fragment(self) -> bool:
        return self.new.startswith(("...", "…")) or self.new.endswith(("...", "…"))

    @property
    def action(self) -> Action:
        if self.verb == "insert":
            return "append"
        if self.verb == "delete":
            return "delete"
        if self.old is not None or self.verb == "set" or self.in_title:
            return "replace_words"
        if not self.place:
            return "replace_words" if self.is_fragment else "replace_all"
        return "replace_words" if self.place[-1].unit == "word" else "replace_sentence"
