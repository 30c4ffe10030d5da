"""Finds the numbers in a text that could be references, with the evidence around each.

Nothing here knows the book. `scheme` weighs the evidence against the book's own numbers.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rulebinder.references import cues, numbers

Lead = Literal["rule", "paragraph", "page", "table", "division", "see", "turn", "near", ""]

_FORMS = r"""
        (?<!\w)(?:[IVX]{1,6}|[A-Z])(?:\.(?:[A-Za-z]|\d{1,2})(?!\w)){1,4}        # VII.B.2
      | (?<![\w-])[IVX]{1,6}(?:-|,\ )[A-H](?:-\d{1,2})?(?![-'’]|\ [a-z]{4})     # II-B-1
      | (?<!\w)[IVX]{2,6}[A-H]\d{0,2}                                           # IIIA
      | (?<![\w.])\d{1,2}[A-Z]\d{0,2}                                           # 2B, 2B2
      | (?<=\d[-–])\.\d{1,4}                                                    # 1.11-.12
      | (?:(?<![A-Z])[A-Z]{1,3}-?|[a-z]|(?<!\d)(?<!\d\.))\d{1,4}                # 4, e048, C-2
        (?:[./]\d{1,4}|\.[A-Za-z](?!\w)|(?<=\.[A-Z])\d{1,2}){0,7}               # 4.2, 3.C.2
        (?:[a-z]|(?<=\.\d)[A-Z]|(?<=\.\d\d)[A-Z]|\([A-Za-z]\))?                 # 4.2b, 4.5(C)
      | (?<=[a-z§]\ )(?:[IVX]{1,6}|[A-Z])(?![-'’])                              # section IV
"""
_NUMBER, _NUMBER_OR_DASHED = (
    re.compile(rf"(?:(?<![^\W\d_])(?<![$#+])(?:{forms}))(?!\w|\.[A-Za-z]?\d)", re.VERBOSE)
    for forms in (_FORMS, rf"(?<![\w.-]){numbers.DASHED.pattern} | {_FORMS}")
)
_NOUNS: dict[Lead, cues.Cue] = {
    "rule": cues.RULE,
    "paragraph": cues.PARAGRAPH,
    "page": cues.PAGE,
    "table": cues.TABLE,
    "division": cues.DIVISION,
}
_VERBS: dict[Lead, cues.Cue] = {"see": cues.SEE, "turn": cues.TURN, "near": cues.NEAR}
_LONGEST_GAP = 12  # characters between two numbers of a list


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    number: str
    lead: Lead = ""
    """What introduces it, or introduces the list that it is in."""
    bracket: str = ""
    """The bracket that it, or its list, opens or closes."""
    before: tuple[str, ...] = ()
    """The words before it, or before its list, with the lead."""
    after: tuple[str, ...] = ()
    chapter: str = ""
    """The letter of an earlier number in its list: A for the 2.2 of "A2.1-2.2"."""

    @property
    def ends_phrase(self) -> bool:
        """Whether no noun follows that the number could be counting."""
        return not self.after or not self.after[0][0].isalnum() or cues.AFTER.opens(self.after)

    @property
    def is_quantity(self) -> bool:
        """Whether a unit follows, other than as the title in "see 6.2 Movement Points"."""
        titled = self.lead in ("rule", "see") and "".join(self.after[:1]).istitle()
        return cues.UNITS.opens(self.after) and not titled


def find_mentions(text: str, dashed: bool = False) -> Iterator[Mention]:
    """`dashed` is for a book with rules such as 4-2, where that is one number and no range."""
    previous: Mention | None = None
    for match in (_NUMBER_OR_DASHED if dashed else _NUMBER).finditer(text):
        mention = _mention(text, match)
        if mention and mention.number.startswith("."):
            mention = _completed(mention, previous)
        if previous and mention and not mention.lead and _continues(text, previous, mention):
            mention = replace(
                mention,
                lead=previous.lead,
                bracket=previous.bracket or mention.bracket,
                before=previous.before,
                chapter=previous.chapter or (numbers.in_chapter(previous.number) or ("",))[0],
            )
        if mention:
            yield mention
        previous = mention


def _completed(mention: Mention, previous: Mention | None) -> Mention | None:
    """The end of a range such as "4.11-.13" takes its section from the start."""
    if not previous or "." not in previous.number or mention.start - previous.end > 1:
        return None
    return replace(mention, number=previous.number.rpartition(".")[0] + mention.number)


def _mention(text: str, match: re.Match[str]) -> Mention | None:
    start, end = match.span()
    before, after = cues.words_before(text, start), cues.words_after(text, end)
    if before[-1:] == [":"]:
        before.pop()
    lead = _lead(before)
    is_numeral = len(match.group()) > 1 and lead in ("see", "near")
    if match.group().isalpha() and lead not in _NOUNS and not is_numeral:
        return None
    if lead in ("", "near") and cues.NOT_AFTER.ends(before):
        return None
    if after[:1] in (['"'], ["”"]) and {'"', "“"} & set(before):
        after = []  # a closing quotation mark, not inches
    return Mention(start, end, match.group(), lead, _bracket(before, after), (*before,), (*after,))


def _lead(before: list[str]) -> Lead:
    if before[-1:] == ["S."]:  # Seite, where s. is siehe
        return "page"
    return next((lead for lead, cue in (_NOUNS | _VERBS).items() if cue.ends(before)), "")


def _bracket(before: list[str], after: list[str]) -> str:
    opener, closer = "".join(before[-1:]), "".join(after[:1])
    if opener in ("(", "[") and (
        closer in ")],;.:" or closer in cues.LISTS or closer in cues.RANGES
    ):
        return opener
    return {")": "(", "]": "["}.get(closer, "") if opener in (",", ";") else ""


def _continues(text: str, previous: Mention, mention: Mention) -> bool:
    """Whether the two are neighbours in one list or range."""
    if mention.start - previous.end > _LONGEST_GAP:
        return False
    gap = text[previous.end : mention.start].strip(" ")
    if previous.lead == "division" and not previous.number.isdigit():
        return False
    word = gap.removeprefix(",").strip(" ")
    if not (gap in (",", ";") or word in cues.LISTS or word in cues.RANGES):
        return False
    if not mention.number.isdigit():
        alike = ("." in previous.number) == (
            "." in mention.number
        ) and not previous.number.isdigit()
        return alike or previous.lead == "rule" or bool(previous.bracket)
    # After "turn to 12," comes the next die roll more often than another paragraph.
    counted = previous.lead in _NOUNS and gap != ";" and previous.number.isdigit()
    joined = word in cues.LISTS and len(previous.number) == len(mention.number)
    return mention.ends_phrase and (counted or joined or previous.bracket == "[")
