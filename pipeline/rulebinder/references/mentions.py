"""Finds the numbers in a text that could be references, with the evidence around each.

Of the book, only the shapes of its numbers are known here. `scheme` weighs the evidence.
"""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rulebinder.references import cues, number_forms
from rulebinder.text.numbers import WRITTEN, shape

Lead = Literal["rule", "paragraph", "page", "table", "division", "hex", "see", "turn", "near", ""]

# All that the grammar allows, a lone letter or numeral after a word, and the end of 1.11-.12.
_RUN = re.compile(
    r"(?<![^\W\d_])(?![a-z]*+\s)(?<![$#+])(?:(?![0-9])(?!(?<=\w\.)[a-z])|(?<!\d)(?<!\d\.))"
    rf"(?:{WRITTEN}|(?<=[a-z§] )(?:[IVX]{{1,6}}|[A-Z])(?![-'’])|(?<=\d[-–])\.\d{{1,4}})"
    r"(?!\w|\.[A-Za-z]?\d)"
)
# Where a run may be two things, as in 4.2-4.3, 1.5:1 and 4.2[3].
_BREAK = re.compile(r"[-–/:·_\[]|(?<=.)\((?![A-Za-z]\)|[ivx]+\))")
# Runs that are one thing in any book: a series such as C-2, an outline's path, a fraction.
_UNBROKEN = re.compile(
    r"[A-Z]{1,3}-\d[^-–/:·_(\[]*|(?:[IVX]+|\d+)-[A-H](?:-\d+(?:-[a-z])?)?(?!\w)"
    r"|\d+(?:/\d+)+(?![\w.])"
)
# Letters that are seldom a number's, unless the book's own numbers have them: No.4, e.g, 3e012.
_UNLIKELY = re.compile(r"[a-z](?!\d)|[A-Z][a-z]|[A-Z]{4}(?<![IVX]{4})|\d+[a-z]\d|[(\[]")
_NUMERAL_AND_LETTER = re.compile(r", [A-H](?:-\d{1,2})?(?![-'’\w]| [a-z]{4})")
_NOUNS: dict[Lead, cues.Cue] = {
    "rule": cues.RULE,
    "paragraph": cues.PARAGRAPH,
    "page": cues.PAGE,
    "table": cues.TABLE,
    "division": cues.DIVISION,
    "hex": cues.HEX,
}
_LEADS: dict[Lead, cues.Cue] = {**_NOUNS, "see": cues.SEE, "turn": cues.TURN, "near": cues.NEAR}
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


def find_mentions(text: str, shapes: Container[str], turns: Container[str]) -> Iterator[Mention]:
    """The numbers that could be references. If `shapes` has that of 1-1, 4-2 is no range.

    `turns` are the book's own words for "turn to".
    """
    previous: Mention | None = None
    for start, end in _spans(text, shapes):
        mention = _mention(text, start, end, turns)
        if mention and mention.number.startswith("."):
            mention = _completed(mention, previous)
        if previous and mention and not mention.lead and _continues(text, previous, mention):
            mention = replace(
                mention,
                lead=previous.lead,
                bracket=previous.bracket or mention.bracket,
                before=previous.before,
                chapter=previous.chapter or (number_forms.in_chapter(previous.number) or ("",))[0],
            )
        if mention:
            yield mention
        previous = mention


def _spans(text: str, shapes: Container[str]) -> Iterator[tuple[int, int]]:
    end = 0
    while run := _RUN.search(text, end):
        start, number = run.start(), _first_number(run[0], shapes)
        end = start + max(len(number), 1)
        if not number.strip("IVX") and (letter := _NUMERAL_AND_LETTER.match(text, end)):
            end = letter.end()  # II, B
        if number:
            yield start, end


def _first_number(run: str, shapes: Container[str]) -> str:
    """The longest start of a run that is written as the book writes, or else that is one thing."""
    starts = [*(run[: found.start()] for found in _BREAK.finditer(run)), run]
    own = next((start for start in reversed(starts) if _is_shaped(start, shapes)), "")
    usual = "" if _UNLIKELY.match(run) else starts[0]
    unbroken = _UNBROKEN.match(run)
    return max(own, usual, unbroken[0] if unbroken else "", key=len)


def _is_shaped(number: str, shapes: Container[str]) -> bool:
    forms = (number, number_forms.without_clause(number))
    return not number.isalpha() and any(shape(form) in shapes for form in forms)


def _completed(mention: Mention, previous: Mention | None) -> Mention | None:
    """The end of a range such as "4.11-.13" takes its section from the start."""
    if not previous or "." not in previous.number or mention.start - previous.end > 1:
        return None
    return replace(mention, number=previous.number.rpartition(".")[0] + mention.number)


def _mention(text: str, start: int, end: int, turns: Container[str]) -> Mention | None:
    number = text[start:end]
    before, after = cues.words_before(text, start), cues.words_after(text, end)
    if before[-1:] == [":"]:
        before.pop()
    lead: Lead = "turn" if before and before[-1].lower() in turns else _lead(before)
    if number.isalpha() and (lead in ("", "turn", "hex") or (lead == "near" and not number[1:])):
        return None
    if lead in ("", "near") and cues.NOT_AFTER.ends(before):
        return None
    if after[:1] in (['"'], ["”"]) and {'"', "“"} & set(before):
        after = []  # a closing quotation mark, not inches
    return Mention(start, end, number, lead, _bracket(before, after), (*before,), (*after,))


def _lead(before: list[str]) -> Lead:
    if before[-1:] == ["S."]:  # Seite, where s. is siehe
        return "page"
    return next((lead for lead, cue in _LEADS.items() if cue.ends(before)), "")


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
    if previous.lead == "hex" and number_forms.widths(previous.number) != number_forms.widths(
        mention.number
    ):
        return False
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
