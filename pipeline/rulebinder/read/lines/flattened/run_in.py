"""Titles and labels that run into the text after them, with no line break to end them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from rulebinder.text.language import word_set
from rulebinder.text.sentences import ends_clause, ends_sentence
from rulebinder.text.word_classes import BEFORE_NUMBER, MINOR_WORDS

# With a capital, these open a sentence; a title has them in lower case, if at all.
_SENTENCE_OPENERS = word_set(
    """The A An This These That Those There It Its They He She You Your We If When Whenever Once
    While Unless Although Because Since In On At To For As By With During Each Every Any Both No
    However Note Only Some Der Die Das Ein Eine Wenn Jeder Jede Es Le La Les Si Il"""
)
_HEADING_NOUNS = word_set("Table Tables Chart Charts Track Tracks List Lists Display")
_PARTICLES = word_set("up out off down over")
_ABBREVIATION = re.compile(r"[A-Z][a-z]{1,3}\.")
_DESIGNATION = re.compile(r"(?=.*\d)\w+(?:/\w+)+,?:?")
_VALUES = re.compile(r"\([\d(][\w()+*]*(?:-[\w()+*]+)+\):?")
LONGEST_TITLE = 9  # words; a longer run of capitals is a sentence
_LONG_WORD = 4  # letters; a shorter word in capitals is an abbreviation
_OFTEN = 3  # uses; so many show how the text writes a word
_MOSTLY_LOWER = 4  # uses in lower case to each with a capital; a word with more opens no title
_LONGEST_DESIGNATION = 40  # characters; only so many are matched, for speed
_MOST_PLAIN = 3  # words in lower case; an entry's head with a bracketed label has no more


class RunIn:
    """Each method takes the index of a word, and gives the index after what begins there."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = [*words, *[""] * (2 * LONGEST_TITLE)]
        self.opening: Counter[str] = Counter()
        self.inside: Counter[str] = Counter()
        for before, word in pairwise(words):
            opens = ends_clause(before)
            (self.opening if opens else self.inside)[word.rstrip(".,;:")] += 1
        self.labels = {
            self._label_form(index, end)
            for index in range(len(words))
            if self.starts_sentence(index) and (end := self.label(index))
        }

    def starts_sentence(self, index: int) -> bool:
        word = self.words[index]
        return index == 0 or (ends_sentence(self.words[index - 1]) and not word.islower())

    def capitals(self, start: int) -> int | None:
        """A heading in capitals."""
        end = start
        while end < start + LONGEST_TITLE and self._is_capital_word(end, first=end == start):
            end += 1
        long_words = [word for word in self.words[start:end] if len(word) >= _LONG_WORD]
        following = self.words[end]
        if not long_words or following.islower() or (following.isupper() and ":" in following):
            return None
        if len(long_words) > 1:
            return end
        is_term = self.inside[long_words[0]] >= _OFTEN and end == start + 1
        return end if len(long_words[0]) > _LONG_WORD and not is_term else None

    def _is_capital_word(self, index: int, first: bool) -> bool:
        word = self.words[index]
        return (word == "&" and not first) or (
            word.isupper() and word[0].isalpha() and (word[-1].isalpha() or word[-1] in "?!")
        )

    def title(self, start: int, expected: bool = False) -> int | None:
        """A title in mixed case. Where one is `expected`, it ends at the last capital of a run."""
        words = self.words
        if not words[start][:1].isupper():
            return None
        last_capital, plain = None, 0
        for end in range(start + 1, start + LONGEST_TITLE):
            last, word = words[end - 1], words[end]
            if not (last[-1:].isalpha() or last == "&" or last.endswith("?")):
                break
            if last.islower() and last not in MINOR_WORDS | _PARTICLES:
                plain += 1
            if plain > 1 or (plain and end > start + 2):
                break
            if self._opens_body(end, plain > 0) or self._ends_in_heading_noun(start, end):
                return end
            if word[:1].isupper() and not plain:
                last_capital = end
        return last_capital if expected else None

    def _opens_body(self, index: int, doubtful: bool) -> bool:
        word = self.words[index].rstrip(",")
        if word in _SENTENCE_OPENERS:
            following = self.words[index + 1]
            return word == "The" or following.islower() or self.words[index].endswith(",")
        if self.group_label(index):
            return True
        label_end = self.label(index)
        if label_end and label_end > index + 1:
            return self._label_form(index, label_end) in self.labels
        return (
            not doubtful
            and word.istitle()
            and self.inside[word] == 1
            and (self.opening[word] > 0 or self.inside[word.lower()] > 0)
            and self.inside[word.lower()] + self.opening[word] >= _OFTEN
            and self.words[index + 1].islower()
        )

    def _ends_in_heading_noun(self, start: int, end: int) -> bool:
        following = self.words[end][:1]
        return (
            self.words[end - 1] in _HEADING_NOUNS
            and end > start + 1
            and self.words[start] not in _SENTENCE_OPENERS
            and self.words[start].lower() not in BEFORE_NUMBER
            and self.inside[self.words[start].lower()]
            <= self.inside[self.words[start]] * _MOSTLY_LOWER
            and (following.isupper() or following.isdecimal())
        )

    def label(self, start: int) -> int | None:
        """A few words that end with a colon, or a unit's designation and values."""
        plain = 0
        if self.words[start][:1].islower():
            return None
        for end in range(start + 1, start + LONGEST_TITLE - 2):
            word = self.words[end - 1]
            if word[:1].islower() and word not in MINOR_WORDS:
                plain += 1
            if plain > 1 or not word:
                return None
            if word.endswith(":") or (end > start + 1 and _VALUES.fullmatch(word)):
                return end
            shortened = _ABBREVIATION.fullmatch(word) or _VALUES.fullmatch(self.words[end])
            if ends_sentence(word) and not shortened:
                return None
        return None

    def _label_form(self, start: int, end: int) -> str:
        return re.sub(r"\d+", "#", " ".join(self.words[start:end]))

    def designation(self, start: int) -> int | None:
        """A label that names a unit, and so opens an item even where no sentence has ended."""
        first = start + bool(_ABBREVIATION.fullmatch(self.words[start]))
        if not _DESIGNATION.fullmatch(self.words[first][:_LONGEST_DESIGNATION]):
            return None
        end = self.label(first)
        rest = self.words[first + 1 : end]
        is_plain = all(_VALUES.fullmatch(word) or word.strip(",:").isdecimal() for word in rest)
        return end if is_plain else None

    def group_label(self, start: int) -> int | None:
        """One word and a colon, such as a side's name, before a list of units."""
        word = self.words[start]
        if not (word.endswith(":") and word[:-1].isalpha() and word[0].isupper()):
            return None
        end = self.label(start + 1)
        if end and (self.designation(start + 1) or _VALUES.fullmatch(self.words[end - 1])):
            return start + 1
        return None

    def entry_head(self, start: int) -> int | None:
        """What follows an entry's number, up to its colon: "Supply (correction):"."""
        plain, bracketed = 0, False
        for end in range(start + 1, start + 2 * LONGEST_TITLE):
            word = self.words[end - 1]
            bracketed = bracketed or word.startswith("(")
            plain += word.islower() and word not in MINOR_WORDS and not bracketed
            if word.endswith(":"):
                return end if plain <= (_MOST_PLAIN if bracketed else 1) else None
            if not word or (ends_sentence(word) and not _ABBREVIATION.fullmatch(word)):
                return None
        return None
