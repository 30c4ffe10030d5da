"""Real words in the wrong place, which the book's own phrases expose."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import log10
from operator import itemgetter

from rulebinder.correct.data_files import table
from rulebinder.correct.misprints.book_tokens import BookTokens, Suspect, times
from rulebinder.correct.misprints.grammar import grammar_class
from rulebinder.correct.word_list import LONGEST_WORD

# Powers of ten by which the other word must fit better, when one or both neighbours go with it.
_ODDS_ONE_SIDE = 3.3
_ODDS_BOTH_SIDES = 2.0  # powers of ten, when both neighbours favour the other word
_BOOK_WEIGHT = 0.8  # of the book's word frequencies, against the language's
_RAREST = 2e-5  # the least share of ordinary text that a listed word is given
_NOVELTY = 2.0  # how readily a word takes a neighbour that it has not had before
_SMALL_WORD_SHARE = 5e-4  # of ordinary text; only function words are commoner


def slips_in_context(book: BookTokens) -> Iterator[Suspect]:
    phrases = _Phrases(book)
    pairs = book.pairs
    words = book.words
    rivalled = (word for word in book.counts if word.isalpha() and phrases.near(word))
    for nth in book.find(rivalled):
        before, word, after = words[nth - 1 : nth + 2]
        if (
            (before.isalpha() and pairs[before, word] > 1)
            or (after.isalpha() and pairs[word, after] > 1)
            or book.printed[nth].isupper()
        ):
            continue
        near = [
            one for one in phrases.near(word) if (before, one) in pairs or (one, after) in pairs
        ]
        if not near:
            continue
        rivals = ((phrases.margin(before, word, one, after), one) for one in near)
        margin, meant = max(rivals)
        if margin >= 0 and book.listed.lists(word) and not _is_name(nth, meant, book):
            seen = [pair for pair in ((before, meant), (meant, after)) if "".join(pair).isalpha()]
            phrase = max(seen, key=phrases.strength)
            reason = f'The book has "{" ".join(phrase)}" {times(pairs[phrase])}.'
            yield book.respelt(nth, meant, reason, min(0.9, 0.4 + 0.15 * margin))


def _is_name(nth: int, meant: str, book: BookTokens) -> bool:
    """Whether it has a capital inside a sentence, which the book never gives the other word."""
    has_capital = book.printed[nth].istitle() and not book.opens_sentence(nth)
    return has_capital and not book.forms[meant.title()]


class _Phrases:
    """A model of word pairs that leaves out the place being judged."""

    def __init__(self, book: BookTokens) -> None:
        self._book = book
        self._small = grammar_class("function") if book.language == "eng" else None
        self._followers = Counter(map(itemgetter(0), book.pairs))
        self._settings: dict[str, Counter[tuple[str, str]]] = {}
        self._near: dict[str, list[str]] = {}
        self._by_stub: dict[str, list[str]] = defaultdict(list)
        for word in book.staple_words:
            if book.counts[word] > 2 and len(word) > 1:
                for stub in _stubs(word):
                    self._by_stub[stub].append(word)

    def near(self, word: str) -> list[str]:
        """The book's words that are one slip away."""
        if word not in self._near:
            stubs = _stubs(word) if 1 < len(word) <= LONGEST_WORD else frozenset()
            alike = {other for stub in stubs for other in self._by_stub.get(stub, [])}
            self._near[word] = sorted(other for other in alike if _is_one_slip(word, other))
        return self._near[word]

    def margin(self, before: str, word: str, other: str, after: str) -> float:
        """By how much the odds for `other` pass what is asked of them; negative if they do not."""
        pairs = self._book.pairs
        left, right = pairs[before, other] * before.isalpha(), pairs[other, after] * after.isalpha()
        if left + right < 2:
            return -1.0
        whole = self._phrase_count(before, other, after) if left and right else 0
        partners = [one for one, seen in ((before, left), (after, right)) if seen > 1]
        has_term = not all(map(self._is_small, partners))
        # Small words go with everything, and two forms of one word are often both right.
        if self._is_small(other) or self._are_forms_of_one_word(word, other):
            needed = _ODDS_ONE_SIDE if whole > 1 and has_term and left and right else None
        elif (min(left, right) > 1 and has_term) or (whole > 1 and left and right):
            needed = _ODDS_BOTH_SIDES
        else:
            needed = _ODDS_ONE_SIDE + (0 if has_term else 0.5)
        if needed is None:
            return -1.0
        meant = self._chance(before, other, 0, 1) * self._chance(other, after, 0, 0)
        printed = self._chance(before, word, 1, 1) * self._chance(word, after, 1, 1)
        return log10(meant / printed) - needed

    def _phrase_count(self, before: str, word: str, after: str) -> int:
        if word not in self._settings:
            words = self._book.words
            self._settings[word] = Counter(
                (words[n - 1], words[n + 1]) for n in self._book.find([word])
            )
        return self._settings[word][before, after]

    def strength(self, pair: tuple[str, str]) -> float:
        return self._book.pairs[pair] / (self._share(pair[0], 0) * self._share(pair[1], 0))

    def _are_forms_of_one_word(self, word: str, other: str) -> bool:
        endings = table("lexicon")["inflections"][self._book.language].split()
        stems, others = ({one, *map(one.removesuffix, endings)} for one in (word, other))
        return not stems.isdisjoint(others)

    def _is_small(self, word: str) -> bool:
        return (
            word in self._small
            if self._small
            else self._book.listed.share(word) > _SMALL_WORD_SHARE
        )

    def _share(self, word: str, left_out: int) -> float:
        own = (self._book.uses(word) - left_out) / self._book.size
        return _BOOK_WEIGHT * own + (1 - _BOOK_WEIGHT) * max(self._book.listed.share(word), _RAREST)

    def _chance(self, first: str, second: str, pair_left_out: int, first_left_out: int) -> float:
        room = _NOVELTY * self._followers[first]
        seen = self._book.pairs[first, second] - pair_left_out
        share = self._share(second, pair_left_out)
        return (seen + room * share) / (self._book.counts[first] - first_left_out + room)


@lru_cache(8192)
def _stubs(word: str) -> frozenset[str]:
    stubs = [word[:cut] + word[cut + 1 :] for cut in range(len(word))]
    return frozenset([word, word.removesuffix("er"), *stubs])


@lru_cache(32768)
def _is_one_slip(word: str, other: str) -> bool:
    """Whether two words that share a stub differ by one slip, or by a dropped -er."""
    if abs(len(word) - len(other)) == 2:
        return other == word + "er"
    if len(word) != len(other):
        shorter, longer = sorted((word, other), key=len)
        return shorter in _stubs(longer)
    differing = [nth for nth in range(len(word)) if word[nth] != other[nth]]
    return len(differing) == 1 or (len(differing) == 2 and sorted(word) == sorted(other))
