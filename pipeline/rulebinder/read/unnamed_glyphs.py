"""Glyphs that their font does not name, each identified once for the whole work.

OCR reads the words that hold them. Every reading is a vote on what each glyph is, so a digit that
is plain in one place settles the places where it is not.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from rulebinder.model.page import Page
from rulebinder.model.word import UNREADABLE, Repair, Word

_SIGN_FONT = re.compile(r"dings|dingbat|symbol", re.I)
_ONE_STYLE = str.maketrans("‘’“”–—−", "''\"\"---")
_LIGATURE = r"(f[fil]{1,2}|ft|st|Th|\.\.\.)"
_SURE = 0.9  # OCR's confidence in a word
_UNSURE_VOTE = 0.3  # of a sure one
_MAJORITY = 0.75  # of a glyph's readings, which must agree to name it
_PROOF = 3  # sure readings that agree; each word of a scan has one
_REASON = "its font names no character, so OCR read it"


class GivenName(Protocol):
    """What an editor says that a glyph reads."""

    glyph: str
    reads: str
    by: str
    when: str
    why: str


@dataclass(frozen=True, slots=True)
class _Name:
    text: str
    is_settled: bool
    decision: GivenName | None = None
    sure_votes: int = 0


def is_sign_font(name: str) -> bool:
    return bool(_SIGN_FONT.search(name))


def name_glyphs(pages: Sequence[Page], decisions: Sequence[GivenName]) -> set[str]:
    """Spells the pages' words that hold such glyphs, and says which glyphs there were."""
    words = [word for page in pages for word in page.words if word.glyphs]
    if not words:
        return set()
    names = _elected(words, {})
    names = _elected(words, names)  # a ligature shows once its neighbours are known
    names |= {each.glyph: _Name(each.reads, True, each) for each in decisions}
    for page in pages:
        page.words = [_spelt(word, names) if word.glyphs else word for word in page.words]
    return {glyph for word in words for glyph in word.glyphs if glyph}


def readings_in(
    word: str, glyphs: Sequence[str], reading: str, known: Mapping[str, str]
) -> list[tuple[str, str]]:
    """What a reading of the word makes of each glyph. Nothing, if the two do not line up."""
    pairs = list(zip(word, glyphs, strict=True))
    if len(reading) == len(word):
        ours, theirs = word.translate(_ONE_STYLE), reading.translate(_ONE_STYLE)
        fits = all(glyph or a == b for glyph, a, b in zip(glyphs, ours, theirs, strict=True))
        return [pair for pair in zip(glyphs, reading, strict=True) if pair[0] and fits]
    open_ = [glyph for glyph in glyphs if glyph and glyph not in known]
    parts = [known.get(glyph) if glyph else character for character, glyph in pairs]
    pattern = "".join(_LIGATURE if part is None else re.escape(part) for part in parts)
    found = re.fullmatch(pattern, reading) if len(open_) == 1 else None
    return [(open_[0], found[1])] if found else []


def _elected(words: Iterable[Word], earlier: Mapping[str, _Name]) -> dict[str, _Name]:
    # A ligature stays open, or its own words would cast no vote for it.
    known = {g: name.text for g, name in earlier.items() if name.is_settled and len(name.text) == 1}
    votes: dict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
    for word in words:
        for glyph, text in readings_in(word.text, word.glyphs, word.rival or "", known):
            if not is_sign_font(glyph):  # OCR knows few signs, and takes a box for a letter
                votes[glyph][text, (word.confidence or 0) >= _SURE] += 1
    return {glyph: _winner(cast) for glyph, cast in votes.items()}


def _winner(votes: Counter[tuple[str, bool]]) -> _Name:
    """Dashes and quotation marks that differ only in style vote together."""
    weights: dict[str, float] = defaultdict(float)
    for (text, is_sure), count in votes.items():
        weights[text] += count * (1 if is_sure else _UNSURE_VOTE)

    def support(text: str) -> float:
        plain = text.translate(_ONE_STYLE)
        return sum(n for other, n in weights.items() if other.translate(_ONE_STYLE) == plain)

    best = max(weights, key=lambda text: (support(text), weights[text], text))
    is_agreed, sure = support(best) >= _MAJORITY * sum(weights.values()), votes[best, True]
    return _Name(best, sure > 0 and is_agreed, sure_votes=sure)


def _parts(word: Word, names: Mapping[str, _Name]) -> Iterator[tuple[str, str]]:
    """Each character, with its glyph if that is still in doubt."""
    for character, glyph in zip(word.text, word.glyphs, strict=True):
        name = names.get(glyph) if glyph else _Name(character, True)
        if name and name.is_settled:
            yield from ((letter, "") for letter in name.text)
        else:
            yield name.text if name and len(name.text) == 1 else UNREADABLE, glyph


def _spelt(word: Word, names: Mapping[str, _Name]) -> Word:
    characters, glyphs = zip(*_parts(word, names), strict=True)
    text = "".join(characters)
    deciding = (names[glyph].decision for glyph in word.glyphs if glyph in names)
    decision = next(filter(None, deciding), None)
    rival = None if decision or word.rival == text else word.rival
    # Two fonts can share a name, and then one's glyph has outvoted the other's.
    is_denied = rival is not None and (word.confidence or 0) >= _SURE and _differs(text, rival)
    is_open = any(glyphs) or is_denied
    # A reader needs no mark under every use of a glyph that many readings have proved.
    is_proved = not is_open and all(names[g].sure_votes >= _PROOF for g in word.glyphs if g)
    spelt = word.repaired(text, "normalisation" if is_proved else "misreading", _REASON)
    if decision and spelt.repair:
        repair = Repair(word.read, "misreading", decision.why, decision.by, decision.when)
        spelt = replace(spelt, repair=repair)
    if is_open:
        return replace(spelt, rival=rival, glyphs=glyphs if any(glyphs) else ())
    return replace(spelt, rival=None, confidence=None, doubtful=False, glyphs=())


def _differs(text: str, reading: str) -> bool:
    ours, theirs = (each.translate(_ONE_STYLE).casefold() for each in (text, reading))
    return len(ours) == len(theirs) and ours != theirs
