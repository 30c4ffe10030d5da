"""A book as a run of tokens, with the counts that show its own usage."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from rulebinder.correct.word_list import LANGUAGES, WordList, word_list
from rulebinder.model.fix import Fix
from rulebinder.model.passage import Passage, cased_like
from rulebinder.text.language import likeliest_language

BREAK = "¶"  # stands before and after each passage
# An address is one token, and so is each mark of punctuation but a hyphen inside a compound.
_TOKEN = re.compile(
    r"(?:https?://|www\.)\S+|\w+(?:(?:['’@]|\.(?=[a-z\d]))\w+)*|(?<!\w)-|-(?!\w)|[^\w\s-]|\n"
)
_SAMPLE = 5000  # words; enough to tell the language, and to hold a book's vocabulary
_TOKENS_WITH_AN_APOSTROPHE = 1500  # so many of any English text have one


class Suspect(NamedTuple):
    """A likely misprint. Only a `certain` one may be fixed without a person."""

    fix: Fix
    certain: bool = False


class BookTokens:
    """A book's tokens, numbered from its start. Each list here is indexed by that number."""

    def __init__(
        self, passages: Iterable[Passage], language: str | None, usage: Mapping[str, int]
    ) -> None:
        self.passages = list(passages)
        self.printed = [BREAK]
        self.starts = [0]
        self._holders = [0]
        for nth, passage in enumerate(self.passages):
            tokens = list(_TOKEN.finditer(passage.text))
            self.printed += [*map(re.Match.group, tokens), BREAK]
            self.starts += [*map(re.Match.start, tokens), len(passage.text)]
            self._holders += [nth] * (len(tokens) + 1)
        self.forms = Counter(self.printed)
        folded = {form: form.lower().replace("’", "'") for form in self.forms}
        self.words = list(map(folded.__getitem__, self.printed))
        self.counts = Counter(self.words)
        self.pairs = Counter(pairwise(self.words))
        self.usage: Counter[str] = Counter()
        for word, count in usage.items():
            self.usage[word.lower()] += count
        self.size = len(self.words) + self.usage.total()
        self.language = language or likeliest_language(self.words[:_SAMPLE])

    @property
    def has_word_list(self) -> bool:
        return self.language in LANGUAGES

    @property
    def listed(self) -> WordList:
        return word_list(self.language)

    @cached_property
    def staple_words(self) -> list[str]:
        """The listed words that the book uses most."""
        common = (word for word, _ in self.counts.most_common(_SAMPLE))
        return [word for word in common if word.isalpha() and word in self.listed]

    @cached_property
    def is_stripped(self) -> bool:
        """Whether an English text seems to have been cut down to ASCII, apostrophes and all."""
        apostrophes = sum(count for word, count in self.counts.items() if "'" in word[1:])
        return apostrophes < len(self.words) // _TOKENS_WITH_AN_APOSTROPHE / 2

    def uses(self, word: str) -> int:
        """How often the book and the rest of its game use a word."""
        return self.counts[word] + self.usage[word]

    def find(self, wanted: Iterable[str]) -> Iterator[int]:
        """The numbers of these words' tokens."""
        return iter(
            sorted(chain.from_iterable(self._numbers.get(word, ()) for word in set(wanted)))
        )

    @cached_property
    def _numbers(self) -> dict[str, list[int]]:
        numbers: dict[str, list[int]] = {word: [] for word in self.counts}
        for nth, word in enumerate(self.words):
            numbers[word].append(nth)
        return numbers

    def word(self, nth: int) -> str:
        return self.words[nth] if 0 <= nth < len(self.words) else BREAK

    def passage(self, nth: int) -> Passage:
        return self.passages[self._holders[nth]]

    def end(self, nth: int) -> int:
        return self.starts[nth] + len(self.printed[nth])

    def beside(self, nth: int) -> tuple[str, str]:
        """The characters that touch a token; a space at the ends of its passage."""
        text, start, end = self.passage(nth).text, self.starts[nth], self.end(nth)
        return text[start - 1 : start] or " ", text[end : end + 1] or " "

    def stands_free(self, nth: int) -> bool:
        """Whether the token is a whole word, and not part of a compound or a formula."""
        before, after = self.beside(nth)
        return before in ' \n([“"‘' and after in ' \n.,;:!?)]”"'

    def opens_sentence(self, nth: int) -> bool:
        return not self.words[nth - 1][0].isalpha() and self.words[nth - 1] != ","

    def suspect(
        self, nth: int, meant: str, reason: str, confidence: float, last: int | None = None
    ) -> Suspect:
        """Token `nth`, or the tokens up to `last`, should read `meant`."""
        end = self.end(nth if last is None else last)
        passage, start = self.passage(nth), self.starts[nth]
        return Suspect(passage.fix(start, end, meant, reason, confidence=round(confidence, 2)))

    def respelt(self, nth: int, meant: str, reason: str, confidence: float) -> Suspect:
        """As `suspect`, with the capitals of the printed word."""
        return self.suspect(nth, cased_like(meant, self.printed[nth]), reason, confidence)


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
