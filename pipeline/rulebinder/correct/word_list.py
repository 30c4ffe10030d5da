"""What counts as a word of a language, and which words lie one slip away from a spelling."""

import re
from collections.abc import Iterator
from functools import cache

from rulebinder.correct.data_files import table
from rulebinder.text.dictionary import listing, word_counts

_ACCENTED = {"eng": "", "deu": "äöüß", "fra": "àâçéèêëîïôùûœ"}
LANGUAGES = tuple(_ACCENTED)
LONGEST_WORD = 40  # letters; a longer token is an address or noise
_SHORTEST_STEM = 3  # letters; the word lists have nearly every pair
_SHORT_STEM, _COMMON_STEM = 4, 1e-6  # letters, and a share of ordinary text
_HOBBY_FREQUENCY = 1000  # that of a fairly common word in the lists


class WordList:
    """pyspellchecker's list for one language, with the hobby's words. All is in lower case."""

    def __init__(self, language: str) -> None:
        lexicon = table("lexicon")
        self.language = language
        stems = lexicon["words"][language].split()
        self.hobby = frozenset([*stems, *(f"{stem}s" for stem in stems if stem[-1] not in "sxhy")])
        self.counts = dict(word_counts(language))
        for word in self.hobby:
            self.counts[word] = max(self.counts.get(word, 0), _HOBBY_FREQUENCY)
        self._total = sum(self.counts.values())
        self._letters = "abcdefghijklmnopqrstuvwxyz" + _ACCENTED[language]
        self._prefixes: list[str] = lexicon["prefixes"][language].split()
        self._endings: list[str] = lexicon["endings"][language].split()
        variants = lexicon["variants"].get(language, [])
        self._variants = [(re.compile(variant), listed) for variant, listed in variants]

    def __contains__(self, word: str) -> bool:
        return word in self.counts

    def share(self, word: str) -> float:
        return self.counts.get(word, 1) / self._total

    def lists(self, word: str) -> bool:
        """Whether the word is listed, in any national spelling."""
        return word in self.counts or any(
            variant.sub(listed, word) in self.counts for variant, listed in self._variants
        )

    def derives(self, word: str) -> bool:
        """Whether the word is a listed one with a prefix, an ending or both."""
        bare = [word.removeprefix(prefix) for prefix in self._prefixes if word.startswith(prefix)]
        prefixed = [*bare, *(stem for form in bare for stem in self._stems(form))]
        stems = [*self._stems(word), *filter(self._takes_prefix, prefixed)]
        return any(len(stem) >= _SHORTEST_STEM and self.lists(stem) for stem in stems)

    def _takes_prefix(self, stem: str) -> bool:
        """Whether a stem is long or common enough for a prefix to be no chance, as in re-tums."""
        return len(stem) > _SHORT_STEM or stem in self.hobby or self.share(stem) >= _COMMON_STEM

    def _stems(self, word: str) -> Iterator[str]:
        for ending in self._endings:
            if word.endswith(ending):
                stem = word.removesuffix(ending)
                if ending not in ("d", "r", "rs") or stem[-1:] == "e" or self.language != "eng":
                    yield stem
                if ending[0] in "aeio":
                    yield stem + "e"
                    if stem[-1:] == stem[-2:-1]:
                        yield stem[:-1]
                if stem.endswith("i"):
                    yield stem[:-1] + "y"

    def halves(self, word: str, shortest: int = 3) -> Iterator[tuple[str, str]]:
        """The ways to read the word as two listed ones."""
        for cut in range(shortest, len(word) - shortest + 1):
            if word[:cut] in self.counts and word[cut:] in self.counts:
                yield word[:cut], word[cut:]

    def one_slip_from(self, word: str) -> set[str]:
        """All spellings with one letter dropped, added, changed or swapped with the next."""
        cuts = [(word[:cut], word[cut:]) for cut in range(len(word) + 1)]
        spellings = {head + tail[1:] for head, tail in cuts}
        spellings.update(head + tail[1] + tail[0] + tail[2:] for head, tail in cuts[:-2])
        for head, tail in cuts:
            for rest in (tail, tail[1:]):  # one join and one split make a spelling for each letter
                spellings.update(f"{head}{f'{rest} {head}'.join(self._letters)}{rest}".split(" "))
        spellings.discard(word)
        return spellings


@cache
def word_list(language: str) -> WordList:
    return WordList(language)


@cache
def is_foreign(word: str, language: str) -> bool:
    """Whether another language lists it. Searching the lists as text is faster than parsing."""
    return any(_is_in_listing(word, other) for other in LANGUAGES if other != language)


def _is_in_listing(word: str, language: str) -> bool:
    text = listing(language)
    start, end = _stretch(language, word[0])
    return text.find(f'"{word}"', start, end) >= 0


@cache
def _stretch(language: str, letter: str) -> tuple[int, int]:
    """The part of a list that has the words with this first letter."""
    text = listing(language)
    return max(0, text.find(f'"{letter}')), text.rfind(f'"{letter}') + LONGEST_WORD + len('""')
