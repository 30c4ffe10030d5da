"""Blocks recovered from text that has lost its line breaks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rulebinder.model.block import Block, BlockKind
from rulebinder.model.traced import Traced
from rulebinder.read.lines.flattened.run_in import LONGEST_TITLE, RunIn
from rulebinder.read.lines.line import SourceLine
from rulebinder.read.lines.titles import is_title
from rulebinder.text.capitals import starts_upper
from rulebinder.text.line_breaks import leads_on
from rulebinder.text.lists import BULLETS, is_bullet, is_marker
from rulebinder.text.numbers import is_rule_number
from rulebinder.text.sentences import ends_clause, ends_sentence
from rulebinder.text.word_classes import BEFORE_NUMBER

_LONGEST_PARAGRAPH = 6_000  # characters; a longer one has lost its breaks
_SHORTEST_DOCUMENT = 200  # characters; a shorter file may be one real paragraph
_COUNTED = re.compile(r"(\(?)(\d{1,4}|[A-Za-z])([.)]?)")
_DATE = re.compile(r"(?:\d\d? )?[A-Z][a-z]{2,8}\.? (?:\d\d?, )?(?:19|20)\d\d(?= [\"“A-Z])")
_CAPTION = re.compile(r"(?:Table|Chart|Figure) \d{1,2}[.:] [A-Z]")
_CAPITALS_LEVEL, _TITLE_LEVEL, _GROUP_LEVEL = 1, 2, 3  # ranks of heading
_WHOLE_FILE = 0.9  # of a file's text; a paragraph that holds so much has lost its breaks
_CAPTION_WORDS, _DATE_WORDS = 3, 5  # words that _CAPTION and _DATE look at
_LONGEST_LEAD = 12  # words; a title before a number is no longer
_SHORTEST_LIST = 4  # counts in a row; needed unless a marked 1 or a begins them
_TITLED_SHARE = 0.4  # of the numbers of one form; if so many have titles, the rest have too
_USUAL_GAP = 0.25  # of the sentences; the narrowest gap after so many is the typist's own


def longest_paragraph(lines: Sequence[SourceLine]) -> float:
    """The length in characters above which a paragraph is taken to have lost its breaks."""
    total = sum(len(line.block.text if line.block else line.text) for line in lines)
    return min(_LONGEST_PARAGRAPH, max(_SHORTEST_DOCUMENT, _WHOLE_FILE * total))


def recover_breaks(typed: Traced) -> list[Block]:
    """The blocks of the text. `typed` keeps the source's spacing, which may show the breaks."""
    return list(_BreakFinder(typed).blocks())


class _BreakFinder:
    def __init__(self, typed: Traced) -> None:
        self.source = typed.words
        self.run_in = RunIn([word.text for word in self.source])
        self.words = self.run_in.words
        self.gaps = _wide_gaps(typed)
        self.counted = self._counted_markers()
        self.numbered = self._numbered_openers()
        self.titled_shapes = self._titled_shapes()
        self.cuts: dict[int, tuple[BlockKind, int | None]] = dict.fromkeys(
            [0, *self.gaps], ("text", None)
        )
        self.in_entry = False  # labels inside an errata entry belong to it
        self.has_capitals = False

    def blocks(self) -> Iterator[Block]:
        index = 0
        while index < len(self.source):
            index = self._opener(index) or self._heading(index) or self._label(index) or index + 1
        starts = sorted(start for start in self.cuts if start < len(self.source))
        for start, end in pairwise([*starts, len(self.source)]):
            first, *rest = self.source[start:end]
            kind, level = self.cuts[start]
            yield Block(kind, Traced.of_words([replace(first, starts_line=True), *rest]), level)

    def _cut_heading(self, start: int, end: int, level: int | None) -> int:
        self.cuts[start], self.cuts[end] = ("heading", level), ("text", None)
        self.in_entry = False
        return end

    def _opener(self, index: int) -> int | None:
        word = self.words[index]
        if is_bullet(word) and self._is_list_bullet(index):
            self.cuts[index] = ("item", 1)
            return index + 1
        if index in self.counted:
            self.cuts[index] = ("text", None)
            return index + 1
        if _CAPTION.match(
            " ".join(self.words[index : index + _CAPTION_WORDS])
        ) and self._follows_break(index):
            self.cuts[index] = ("text", None)
            return index + _CAPTION_WORDS
        if index not in self.numbered:
            return None
        self.cuts[index] = ("text", None)
        end = self.run_in.entry_head(index + 1)
        self.in_entry = end is not None
        if end:
            return end
        if end := self._title(index + 1, _shape(word) in self.titled_shapes):
            return self._cut_heading(index, end, None)
        return index + 1

    def _is_list_bullet(self, index: int) -> bool:
        """Whether it opens an item. A dash or a sign does so only between sentences."""
        before, after = self.words[index - 1], self.words[index + 1]
        if self.words[index][0] in BULLETS.replace("·", ""):
            return not is_bullet(before) and not is_bullet(after)
        closed = index in self.cuts or ends_clause(before)
        return closed and starts_upper(after) and self.run_in.opening[self.words[index]] > 1

    def _title(self, start: int, expected: bool = False) -> int | None:
        for end in range(start + 1, start + LONGEST_TITLE):
            if end in self.numbered or end in self.gaps or end == len(self.source):
                if is_title(self.words[start:end]) and self.words[end - 1][-1].isalpha():
                    return self.run_in.capitals(start) or end
                break
        return self.run_in.capitals(start) or self.run_in.title(start, expected)

    def _starts_sentence(self, index: int) -> bool:
        return index in self.cuts or self.run_in.starts_sentence(index)

    def _follows_marker(self, index: int) -> bool:
        return index - 1 in self.cuts and is_marker(self.words[index - 1])

    def _heading(self, index: int) -> int | None:
        if not self.words[index][0].isupper() or self._follows_marker(index):
            return None
        before = self.words[index - 1]
        opens = self._starts_sentence(index)
        end = self.run_in.capitals(index)
        if end and (opens or (end > index + 2 and not (before.islower() or before.isupper()))):
            self.has_capitals = True
            self._cut_heading(index, end, _CAPITALS_LEVEL)
            if date := _DATE.match(" ".join(self.words[end : end + _DATE_WORDS])):
                end += len(date[0].split())
                self.cuts[end] = ("text", None)
            return end
        if not opens:
            return None
        if not self.in_entry and (end := self.run_in.group_label(index)):
            return self._cut_heading(index, end, _GROUP_LEVEL if self.has_capitals else None)
        if end := self._title(index):
            return self._cut_heading(index, end, _TITLE_LEVEL if self.has_capitals else None)
        return None

    def _label(self, index: int) -> int | None:
        if self.in_entry or self._follows_marker(index):
            return None
        end = self.run_in.designation(index)
        if not end and self._starts_sentence(index):
            end = self.run_in.label(index)
        if not end and self.words[index - 1].endswith(")") and self.words[index].istitle():
            end = self.run_in.label(index)
            end = end if end and self.words[end - 1].endswith("):") else None
        if not end or any(inside in self.numbered for inside in range(index, end)):
            return None
        self.cuts.setdefault(index, ("text", None))
        return end

    def _follows_break(self, index: int) -> bool:
        before = self.words[index - 1]
        return index == 0 or index in self.gaps or ends_clause(before)

    def _numbered_openers(self) -> set[int]:
        """Numbers that open a rule, an entry or a look-up paragraph."""
        found: set[int] = set()
        previous, sentence_start = "", 0
        for index in range(len(self.source)):
            word = self.words[index]
            if self._follows_break(index):
                sentence_start = index
            if is_rule_number(word) and self._opens_rule(index, sentence_start, previous):
                found.add(index)
                previous, sentence_start = word, index + 1
        return found

    def _opens_rule(self, index: int, sentence_start: int, previous: str) -> bool:
        word, after = self.words[index], self.words[index + 1]
        several = after in ("and", "&") and is_rule_number(self.words[index + 2])
        if not (starts_upper(after) or after.startswith("(") or several):
            return False
        has_head = self.run_in.entry_head(index + 1) is not None
        if self._follows_break(index):
            is_citation = word.endswith(("]", ")", ".")) and not _is_next(previous, word)
            is_value = self.words[index - 1].endswith(":") and word.isdecimal()
            return has_head or not previous or not (is_citation or is_value)
        before = self.words[index - 1]
        lead = self.words[max(sentence_start, index - _LONGEST_LEAD) : index]
        if before.lower().lstrip("(") in BEFORE_NUMBER or leads_on(before):
            return has_head and len(lead) > 1 and is_title(lead)
        return _is_next(previous, word) or (bool(lead) and is_title(lead))

    def _counted_markers(self) -> set[int]:
        """The indexes of list markers and plain paragraph numbers that count in sequence."""
        chains: dict[tuple[object, ...], list[int]] = {}  # by form and the value awaited
        finished: list[list[int]] = []
        questions = {"Q.", "Q:"} & set(self.words)
        found: set[int] = set()
        for index in range(len(self.source)):
            word, before = self.words[index], self.words[index - 1]
            opens = self._follows_break(index) and starts_upper(self.words[index + 1])
            if opens and questions and word in ("Q.", "Q:", "A.", "A:"):
                found.add(index)
            elif match := _COUNTED.fullmatch(word):
                bracket, count, close = match.groups()
                value = int(count) if count.isdecimal() else ord(count)
                form = (bracket, count.isdecimal(), close)
                in_row = close == ")" and not bracket and not leads_on(before)
                if (opens and (close or count.isdecimal())) or in_row:
                    chain = chains.pop((*form, value), [])
                    if not chain:
                        finished.append(chain)
                    chain.append(index)
                    chains[*form, value + 1] = chain
        return found | {index for chain in finished if self._is_list(chain) for index in chain}

    def _is_list(self, chain: list[int]) -> bool:
        first = self.words[chain[0]]
        if first.isdecimal():
            return len(chain) >= _SHORTEST_LIST
        return len(chain) >= (2 if first.strip("().").lower() in ("1", "a") else _SHORTEST_LIST)

    def _titled_shapes(self) -> set[str]:
        """The forms of number that, in this text, usually have a title."""
        votes: dict[str, list[bool]] = defaultdict(list)
        for index in self.numbered:
            if not self.run_in.entry_head(index + 1):
                votes[_shape(self.words[index])].append(bool(self._title(index + 1)))
        return {
            shape for shape, titled in votes.items() if sum(titled) > _TITLED_SHARE * len(titled)
        }


def _shape(number: str) -> str:
    return re.sub(r"[1-9]", "9", re.sub(r"^\D*\d+", "", number))


def _is_next(previous: str, number: str) -> bool:
    """Whether a number comes soon after another, whatever the scheme."""
    before, after = (_parts(each) for each in (previous, number))
    for old, new in zip([*before, 0], after, strict=False):
        if old != new:
            return 0 < new - old <= 2
    return False


def _parts(number: str) -> list[int]:
    """A number's levels in the case system: 6, 3 and 3 for 6.33."""
    first, _, rest = re.sub(r"[^\d.]", "", number).partition(".")
    return [int(first), *map(int, rest.replace(".", ""))] if first else []


def _wide_gaps(typed: Traced) -> set[int]:
    """The indexes of words after unusually wide gaps, which were line breaks."""
    words = typed.words
    gaps = {i: mark.start - before.end for i, (before, mark) in enumerate(pairwise(typed.marks), 1)}
    widths = Counter(gap for i, gap in gaps.items() if ends_sentence(words[i - 1].text))
    usual = next((gap for gap in sorted(widths) if widths[gap] > _USUAL_GAP * widths.total()), 1)
    return {
        index
        for index, gap in gaps.items()
        if gap > usual and not words[index].text.islower()
        if not is_marker(words[index - 1].text) or words[index - 1].text.isdecimal()
    }
