"""Decides which mentions are references, by the numbers and habits of the book itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from rulebinder.model.record import Record
from rulebinder.references import cues, number_forms
from rulebinder.references.mentions import Mention
from rulebinder.references.names import as_name
from rulebinder.references.record_index import RecordIndex
from rulebinder.references.texts import Text
from rulebinder.text.numbers import shape
from rulebinder.text.numbers import steps as number_steps

_Setting = tuple[object, ...]

_HABIT_SHARE = 0.8  # of the numbers in one setting must be the book's own
_HABIT_SIZE = 4  # different ones that no count or measurement would explain
_LEAST_CODES = 2  # different ones of one shape
_GRID = re.compile(r"(\d\d)\.\d\d")  # a column and a row
# A smaller whole number may be a count; a smaller decimal, a movement cost.
_LARGEST_COUNT, _LARGEST_COST = 20, 3
_LOOK_UP_DIGITS = 3  # as in 021 or e048
_YEAR_DIGITS = 4  # as in 1.3.1985


class ReferenceJudge:
    """The numbers that one work can refer to, and the settings in which it gives them bare."""

    def __init__(
        self, books: Sequence[RecordIndex], mentions: Sequence[tuple[Text, Mention]]
    ) -> None:
        self._books = books
        self._padded = {family for book in books for family in book.padded_families}
        self._has_paragraphs = any(book.has_paragraphs for book in books)
        # There a rule is often called a paragraph, which elsewhere is a part of one.
        self._counts_straight_through = all(book.counts_straight_through for book in books)
        self._rulebook_absent = all(book.is_sheet for book in books)
        self._hexes = {m.number for _, m in mentions if m.lead == "hex"}
        self._hex_widths = set(map(number_forms.widths, self._hexes))
        self._last_section = max(book.last_section for book in books)
        self._habits = self._find_habits(mentions)
        self._rule_shapes = self._find_rule_shapes(mentions)
        cited = {m.number for _, m in mentions if m.lead in ("rule", "see") and self._records(m)}
        self._cited_codes = Counter(map(shape, cited))
        zeros = {m.number for _, m in mentions if m.number.endswith(".0") and self._records(m)}
        self._cites_with_zero = len(zeros) > 1

    def is_reference(self, text: Text, mention: Mention) -> bool:
        if mention.lead == "page":
            return bool(re.fullmatch(r"(?:[A-Z]-?)?\d+", mention.number))
        if mention.is_quantity or self._is_hex(mention):
            return False
        if mention.lead == "table":
            return not _follows_a_code(mention)
        if self._is_division(mention):
            return _is_cited(mention) and _is_pointed_at(mention)
        if mention.lead == "division":
            return "." in mention.number and bool(self._records(mention))
        if mention.number.isalpha():
            return self._is_letter_reference(mention) and bool(self._records(mention))
        if mention.number.isdigit():
            return self._is_whole_number_reference(text, mention)
        if "." in mention.number:
            return self._is_dotted_reference(text, mention)
        return self._is_code_reference(text, mention)

    def _is_hex(self, mention: Mention) -> bool:
        """Whether the book calls it a hex, or it is written like one and is no rule's number."""
        number = mention.number
        if mention.lead == "hex":
            return True
        if mention.lead in ("rule", "paragraph", "table", "division") or number.isdigit():
            return False
        if records := self._records(mention):
            titled = any(is_titled(mention, record) for record in records)
            return number in self._hexes and mention.lead != "see" and not titled
        if number in self._hexes:
            return True
        if mention.lead == "see":
            return False
        on_grid = _GRID.fullmatch(number)
        is_past_the_end = bool(on_grid and 0 < self._last_section < int(on_grid[1]) - 1)
        return is_past_the_end or number_forms.widths(number) in self._hex_widths

    def _is_letter_reference(self, mention: Mention) -> bool:
        """Judges C, IV or IIIA, which could as well be a word or part of a name."""
        if mention.lead == "rule":
            return _is_cited(mention)
        if len(mention.number) == 1:  # in a decimal book, it marks a place in a picture
            is_alone = mention.lead == "see" and "".join(mention.after[:1]) in ").,;"
            return is_alone and not any("9.9" in book.families for book in self._books)
        is_bound = _is_bound_by(mention) and "".join(mention.after[:1]).islower()
        return is_bound or mention.lead == "see" or len(number_steps(mention.number)) > 1

    def _is_dotted_reference(self, text: Text, mention: Mention) -> bool:
        """Judges 4.2, A4.2.1 or 3.C.2."""
        number, known = mention.number, bool(self._records(mention))
        if not any(map(str.isdigit, number)) and not known:
            return False  # U.S
        if mention.lead in ("rule", "paragraph", "see"):
            return known or not _is_version(mention)
        if number[0] == "v" and not known:
            return False  # a version
        if number.count(".") > 1 or number[0].isalpha():
            cited = bool(mention.bracket or mention.lead) and not _is_date(number)
            return known or (cited and (self._in_scheme(mention) or self._rulebook_absent))
        if known and self._is_titled(mention):
            return True
        if text.table and text.text.strip("()[] ") == number:
            return known and (_setting(text, mention) in self._habits or _is_cited_column(text))
        doubtful = number_forms.looks_like_a_quantity(number)
        if not known:
            placed = bool(mention.bracket or cues.OF.ends(mention.before)) and not doubtful
            expected = self._rulebook_absent or self._in_scheme(mention)
            return (placed or bool(mention.lead)) and mention.ends_phrase and expected
        if doubtful:  # a cost or a factor is small, and a rule's number need not be
            large = bool(mention.bracket) and int(number.partition(".")[0]) > _LARGEST_COST
            return large or bool(mention.lead) or _setting(text, mention) in self._habits
        return self._in_scheme(mention) and bool(mention.before or mention.ends_phrase)

    def _is_whole_number_reference(self, text: Text, mention: Mention) -> bool:
        records = self._records(mention)
        paragraph = any(record.kind == "paragraph" for record in records)
        if number_forms.family(mention.number) in self._padded:
            cued = mention.lead in ("paragraph", "see", "turn")
            return cued or (paragraph and (mention.ends_phrase or mention.number[0] == "0"))
        if mention.after[:1] == (")",) and "(" not in mention.before:
            return False  # a list's label: "case 4)"
        if mention.lead == "rule" and self._cites_with_zero and mention.before[-1] in cues.SECTION:
            # Where the book writes 13.0, its "section 13" is a part of a form or a map.
            return bool(cues.SEE.ends(mention.before[:-1])) or self._is_titled(mention)
        if mention.lead == "rule":
            is_subject = bool(records) and cues.CALLED_RULE.ends(mention.before) > 0
            ends = mention.ends_phrase or mention.after[0][0].isupper() or is_subject
            return _is_cited(mention) and ends
        named = mention.lead == "paragraph" or (_is_bound_by(mention) and mention.ends_phrase)
        if named and paragraph and _is_telling(mention.number, records[0]):
            return True
        is_part = cues.OF.opens(mention.after) or _follows_a_rule(mention)
        if (
            mention.lead == "paragraph"
            and self._counts_straight_through
            and records
            and not is_part
        ):
            return True
        if mention.lead in ("paragraph", "see", "turn") and mention.ends_phrase:
            if self._has_paragraphs:
                return not self._padded or paragraph
            return len(mention.number) == _LOOK_UP_DIGITS or (
                mention.lead == "see" and bool(records)
            )
        if records and mention.lead and self._is_titled(mention):
            return True
        return bool(records) and _setting(text, mention) in self._habits

    def _is_code_reference(self, text: Text, mention: Mention) -> bool:
        """Judges e048, A12, 4b, 4-2 or 13/6, which could as well be a hex, a unit or the odds."""
        known = bool(self._records(mention))
        if known and (_is_bound_by(mention) or self._has_rule_shape(text, mention)):
            return True
        if not self._in_scheme(mention):
            if mention.lead == "rule":
                return _is_cited(mention) and (known or mention.ends_phrase)
            return known and (mention.lead == "see" or self._is_usual_code(text, mention))
        if mention.number[0].islower() and len(mention.number) > _LOOK_UP_DIGITS:
            return True
        habit = _setting(text, mention) in self._habits
        if mention.lead in ("rule", "paragraph") or (habit and mention.bracket == "["):
            return True
        cited = habit or mention.lead in ("see", "turn") or self._is_usual_code(text, mention)
        return known and (cited or self._is_titled(mention) or self._is_bracketed(text, mention))

    def _is_bracketed(self, text: Text, mention: Mention) -> bool:
        """Whether it is in square brackets in prose, where odds and counter values seldom are."""
        return mention.bracket == "[" and mention.number[0].isdigit() and not text.table

    def _has_rule_shape(self, text: Text, mention: Mention) -> bool:
        """Whether the book's codes of this shape, such as D4, are nearly all its rules."""
        if text.field.endswith("title") or not mention.before:
            return False
        return shape(mention.number) in self._rule_shapes

    def _is_usual_code(self, text: Text, mention: Mention) -> bool:
        """Whether it is an uncued code such as "(3D)", in a book that often writes "see 3C"."""
        usual = self._cited_codes[shape(mention.number)] >= _HABIT_SIZE
        if not usual or number_forms.widths(mention.number) in self._hex_widths:
            return False
        if mention.lead == "near":
            return mention.ends_phrase
        return bool(mention.bracket) and not (
            text.table or number_forms.looks_like_odds(mention.number)
        )

    def _is_division(self, mention: Mention) -> bool:
        noun = "".join(mention.before[-1:])
        return any(book.division(noun, mention.number) for book in self._books)

    def _records(self, mention: Mention) -> list[Record]:
        return [record for book in self._books for record in book.numbered(mention.number)]

    def _in_scheme(self, mention: Mention) -> bool:
        return any(book.could_have(mention.number) for book in self._books)

    def _is_titled(self, mention: Mention) -> bool:
        return any(is_titled(mention, record) for record in self._records(mention))

    def _find_rule_shapes(self, mentions: Sequence[tuple[Text, Mention]]) -> set[str]:
        """The shapes of lettered codes that the book gives its rules, and seldom anything else."""
        own = {each for book in self._books for each in book.shapes if "a" in each.lower()}
        codes: dict[str, dict[str, bool]] = defaultdict(dict)
        for _, mention in mentions:
            number = mention.number
            if shape(number) in own and mention.lead not in ("table", "page"):
                is_rule = number not in self._hexes and bool(self._records(mention))
                codes[shape(number)][number] = is_rule
        return {
            each
            for each, found in codes.items()
            if sum(found.values()) >= max(_LEAST_CODES, _HABIT_SHARE * len(found))
        }

    def _find_habits(self, mentions: Sequence[tuple[Text, Mention]]) -> set[_Setting]:
        """The brackets and table columns that hold references and little else."""
        totals: Counter[_Setting] = Counter()
        hits: Counter[_Setting] = Counter()
        telling: dict[_Setting, set[str]] = defaultdict(set)
        for text, mention in mentions:
            if (setting := _setting(text, mention)) and not self._is_hex(mention):
                records = self._records(mention)
                totals[setting] += 1
                hits[setting] += bool(records)
                if records and _is_telling(mention.number, records[0]):
                    telling[setting].add(mention.number)
        return {
            setting
            for setting, total in totals.items()
            if hits[setting] >= _HABIT_SHARE * total and len(telling[setting]) >= _HABIT_SIZE
        }


def is_titled(mention: Mention, record: Record) -> bool:
    """Whether the record's title follows the number, as in "6.2, Retreats"."""
    title = as_name(record.title or "")[:3]
    following = as_name(" ".join(mention.after))[: len(title)]
    capital = next((word[0].isupper() for word in mention.after if word[0].isalpha()), False)
    return bool(title) and capital and following == title


def _setting(text: Text, mention: Mention) -> _Setting:
    if text.table and text.text.strip("()[] ") == mention.number:
        return (text.record.id, text.column)
    if mention.bracket == "(":  # round brackets also hold counts and hexes: "two (2)"
        return ("(", "." in mention.number, mention.number.isdigit())
    return ("[",) if mention.bracket else ()


def _is_telling(number: str, record: Record) -> bool:
    if number.isdigit():
        return record.kind == "paragraph" and int(number) > _LARGEST_COUNT
    return not number_forms.looks_like_a_quantity(number)


def _is_cited_column(text: Text) -> bool:
    header = text.table.header if text.table else []
    words = (
        header[text.column].split() if text.column is not None and text.column < len(header) else []
    )
    return any(word in cues.RULE or word in cues.SEE for word in words)


def _is_cited(mention: Mention) -> bool:
    """Tells "see section 2" and "Rule 2" from "crew section 2" and "in this case 2"."""
    *earlier, noun = mention.before
    if len(earlier) > 1 and earlier[-1] in cues.ARTICLES and cues.SEE.ends(earlier[:-1]):
        return True
    if not earlier or not earlier[-1].isalpha() or not noun.isalpha():
        return True
    cued = any(cue.ends(earlier) for cue in (cues.SEE, cues.NEAR, cues.TURN, cues.AFTER, cues.OF))
    return cued or (noun[0].isupper() and not (mention.number.isalpha() and earlier[-1].istitle()))


def _is_bound_by(mention: Mention) -> bool:
    """Whether it follows "subject to" or "explained in", as only a rule does."""
    return bool(cues.BOUND_BY.ends(mention.before)) or cues.TOLD.ends(mention.before) > 1


def _is_pointed_at(mention: Mention) -> bool:
    """Whether "see" or "in" makes a scenario's name a reference."""
    earlier = mention.before[:-1]
    cued = any(cue.ends(earlier) for cue in (cues.SEE, cues.NEAR, cues.ARTICLES, cues.LISTS))
    return cued or earlier[-1:] in (("(",), ("[",))


def _follows_a_rule(mention: Mention) -> bool:
    """Whether it follows a rule's number, as in "rule 7, paragraph 2"."""
    return any(word.isdigit() for word in mention.before[-3:-1])


def _follows_a_code(mention: Mention) -> bool:
    """Whether the word before it ends a name, as "table" does in "M-4 table 2"."""
    return len(mention.before) > 3 and mention.before[-2].isdigit() and mention.before[-3] == "-"


def _is_version(mention: Mention) -> bool:
    """Whether it is a version, as in "Second Edition Rules 2.1"."""
    return len(mention.before) > 1 and mention.before[-2].casefold() in ("edition", "living")


def _is_date(number: str) -> bool:
    return len(number.rpartition(".")[2]) == _YEAR_DIGITS
