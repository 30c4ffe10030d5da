"""Two engines' readings become one, word by word, with the rival and the doubt kept."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
from rapidfuzz.distance import Levenshtein

from rulebinder.ocr.lexicon import Lexicon
from rulebinder.ocr.pixels import inked_columns, runs
from rulebinder.ocr.recognise import FOLD, Line, Token, joined_odds, log_odds, near_readings
from rulebinder.ocr.second import Opinion, Phrase

_TRUST = 3.0  # log odds for each character by which a sure Tesseract is followed
_NUMBER = re.compile(r"[\d¼½¾⅓⅔±]")
_BEYOND_TESSERACT = re.compile(r"[•¼½¾⅓⅔±×÷≤≥≠†‡■□▲△▼◆◇○★☆♦✓←↑→↓↔]")
_RARE_SIGN = re.compile(r"[¼½¾⅓⅔±]")
_LIKE_A_NUMBER = re.compile(r"^\W*[lIOS]\W*$|[-#+][lIO]\W*$")


def phrases_to_check(line: Line, lexicon: Lexicon) -> Iterator[Phrase]:
    """Every number, and every word that is unsure or unknown."""
    wanted = np.array(
        [
            bool(_NUMBER.search(token.text) or _LIKE_A_NUMBER.search(token.text))
            or token.confidence < 0.9
            or lexicon.weight(token.text.translate(FOLD), *_context(line, i, i + 1)) < -2.5
            for i, token in enumerate(line.tokens)
        ]
    )
    short = np.array([len(token.text) < 4 for token in line.tokens]) & wanted
    wanted[1:] |= short[:-1]  # a short word is read better in company
    wanted[:-1] |= short[1:]
    return (Phrase(line, start, end) for start, end in runs(wanted))


def settle(line: Line, opinions: list[Opinion], lexicon: Lexicon) -> list[Token]:
    """The line's words, after weighing the other engine's opinions and the language."""
    by_start = {opinion.start: opinion for opinion in opinions}
    settled: list[Token] = []
    start = 0
    while start < len(line.tokens):
        opinion = by_start.get(start)
        end = opinion.end if opinion else start + 1
        if opinion and not _comparable(line.tokens[start:end], opinion):
            opinion, end = None, start + 1
        settled += _choose(line, start, end, opinion, lexicon)
        start = end
    return settled


def _comparable(tokens: list[Token], opinion: Opinion) -> bool:
    """Tesseract has no say on signs that it lacks."""
    return len(tokens) <= 4 and not any(_BEYOND_TESSERACT.search(token.text) for token in tokens)


def _context(line: Line, start: int, end: int) -> tuple[str, str]:
    """The first half of a word broken over the line above, and the word that follows."""
    before = line.above.tokens[-1].text if start == 0 and line.above else ""
    broken = re.search(r"[^\W\d]-$", before) and line.tokens[0].text[0].islower()
    following = line.tokens[end:] or (line.below.tokens if line.below else [])
    return before[:-1] if broken else "", following[0].text if following else ""


def _choose(
    line: Line, start: int, end: int, opinion: Opinion | None, lexicon: Lexicon
) -> list[Token]:
    tokens = line.tokens[start:end]
    ours = " ".join(token.text for token in tokens)
    odds = joined_odds(tokens)
    theirs = opinion.text if opinion else ours
    trust = _TRUST * max(0.2, opinion.confidence) ** 2 if opinion else 0.0
    readings = [ours, *_blends(ours, theirs), *near_readings(odds, 0.004)[:8]]
    distinct = {text.translate(FOLD): text for text in reversed(readings)}
    context = _context(line, start, end)
    scores = (
        {
            text: log_odds(odds, text)
            + lexicon.weight(plain, *context)
            - trust * min(2, Levenshtein.distance(plain, theirs.translate(FOLD)))
            for plain, text in distinct.items()
        }
        if len(distinct) > 1
        else {ours: 0.0}
    )
    best, *others = sorted(scores, key=lambda text: (-scores[text], text))
    confidence = 1 / sum(math.exp(score - scores[best]) for score in scores.values())
    dissent = next((t for t in (ours, theirs) if t.translate(FOLD) != best.translate(FOLD)), None)
    rival = dissent or (others[0] if confidence < 0.98 else None)
    doubtful = _in_doubt(best, rival, confidence, dissent is not None, opinion)
    doubtful |= min(token.confidence for token in tokens) < 0.3 and (not opinion or bool(dissent))
    return _divided(line, tokens, best, rival, confidence, doubtful)


def _in_doubt(
    best: str, rival: str | None, confidence: float, disputed: bool, opinion: Opinion | None
) -> bool:
    """A number is held to a stricter standard than a word."""
    if _RARE_SIGN.search(best):  # only one engine can read these
        return True
    if rival is None:
        return False
    numbers = [
        [w.strip(".,;:!?()[]'\"") for w in t.translate(FOLD).split() if _NUMBER.search(w)]
        for t in (best, rival)
    ]
    if numbers[0] != numbers[1]:
        return confidence < 0.995 or bool(disputed and opinion and opinion.confidence > 0.85)
    return confidence < 0.8


def _blends(ours: str, theirs: str) -> list[str]:
    """Their reading, and ours with any choice of their differences."""
    blocks = Levenshtein.opcodes(ours.translate(FOLD), theirs.translate(FOLD))
    choices = [
        [ours[block.src_start : block.src_end]]
        + ([] if block.tag == "equal" else [theirs[block.dest_start : block.dest_end]])
        for block in blocks
    ]
    if sum(len(choice) > 1 for choice in choices) > 4:
        return [theirs]
    return [text for parts in product(*choices) if (text := " ".join("".join(parts).split()))]


def _divided(
    line: Line, tokens: list[Token], text: str, rival: str | None, confidence: float, doubtful: bool
) -> list[Token]:
    """A token for each word of the chosen reading."""
    words = text.split()
    spans = [(token.left, token.right) for token in tokens]
    if len(words) != len(tokens):
        spans = _spans(line, tokens[0].left, tokens[-1].right, words)
    rivals: list[str | None] = [*rival.split()] if rival else []
    if len(rivals) != len(words):
        rivals = [rival if len(words) == 1 else None] * len(words)
    return [
        replace(
            tokens[0],
            text=word,
            left=left,
            right=right,
            confidence=confidence,
            rival=None if other == word else other,
            doubtful=doubtful and other != word,
        )
        for word, other, (left, right) in zip(words, rivals, spans, strict=True)
    ]


def _spans(line: Line, left: int, right: int, words: list[str]) -> list[tuple[int, int]]:
    """Columns for words that the engines divide differently: by length, then at the best gap."""
    gaps = [(left + a, left + b) for a, b in runs(~inked_columns(line.strip.ink[:, left:right]))]
    ends = np.cumsum([len(word) for word in words])
    cuts = [(left, left)]
    for x in (left + (right - left) * ends[:-1] / ends[-1]).astype(int).tolist():
        near = [gap for gap in gaps if abs(gap[0] - x) < line.strip.tall and gap[0] > cuts[-1][1]]
        cuts.append(max(near, key=lambda gap: gap[1] - gap[0], default=(x, x + 1)))
    return [(one[1], max(other[0], one[1] + 1)) for one, other in pairwise([*cuts, (right, right)])]
