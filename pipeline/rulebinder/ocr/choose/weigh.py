"""Chooses each word from the engines' readings, and keeps its rival and its doubt."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np
from rapidfuzz.distance import Levenshtein

from rulebinder.ocr.choose.commas import other_stop, tail_odds
from rulebinder.ocr.choose.doubt import NUMBER, RivalReading, doubts
from rulebinder.ocr.choose.lexicon import Lexicon
from rulebinder.ocr.pixels import Pixels, inked_columns, runs
from rulebinder.ocr.recognise.decode import (
    CLOSE,
    FOLD,
    SURE,
    DecodedLine,
    DecodedWord,
    joined_odds,
    log_odds,
    near_readings,
    read_strip,
)
from rulebinder.ocr.recognise.glyphs import PageGlyphs
from rulebinder.ocr.recognise.tesseract_phrases import TesseractPhrase, TesseractReading

_TESSERACT_WEIGHT = 3.0  # log odds; for each character that differs from a sure Tesseract's
_BEYOND_TESSERACT = re.compile(r"[•¼½¾⅓⅔±×÷≤≥≠†‡■□▲△▼◆◇○★☆♦✓←↑→↓↔]")
_COARSE = str.maketrans(",;", ".:", " ")
_REPEATS = re.compile(r"([^\W_]|\.)\1+")
_PLAIN_WORD = re.compile(r"[A-Za-z]{2,}[.,]?")
_INNER_HYPHEN = re.compile(r"(?<=\w)-(?=\w)")
_TWO_NUMBERS = re.compile(r"\d[^\w\s]* [^\w\s]*\d")
_MAX_WORDS = 4  # that are weighed as one; more have too many readings
_MAX_COST = 25.0  # log odds; one look alone cannot rule a reading out
_LIKE_A_NUMBER = re.compile(r"^\W*[lIOS]\W*$|[-#+][lIO]\W*$|^\W*[lI][A-Z]\W*$|[VWX]I")
_CHECK_BELOW = 0.9  # probability; a less sure word goes to Tesseract
_CERTAIN = 0.998  # probability; above it, Tesseract mended none of 1,475 numbers and doubted 50
_SHORT_WORD = 4  # characters; Tesseract misreads a shorter word that is alone
_REREAD_NUMBER_BELOW = 0.98  # probability; a less sure number gets a second look
_REREAD_WORD_BELOW = 0.85  # probability; a less sure word does
_UNLIKELY_COST = 2.5  # log odds; more than any listed word costs
_MAX_SHIFT = 0.4  # cap heights; between two looks at the end of one word
_MIN_RIVAL_ODDS = 0.004  # probability; a less likely character is not tried
_MAX_NEAR_READINGS = 6  # from each look; later ones never win
_MIN_TESSERACT_CONFIDENCE = 0.2  # probability; it gives 0 to many right words
_SURE_TESSERACT = 0.85  # probability; its dissent above this flags a number
_MIN_RIVAL_CHANCE = 0.001  # probability; a less likely rival is dropped
_GUESS_BELOW = 0.3  # probability; a less sure word is flagged, unless Tesseract agrees
_SETTLED_TAIL = 1.9  # log odds; nearly the most that `commas.py` gives
_BLIND_SPOT_COST = 3.5  # log odds; the most against a reading that the network cannot see
_MINOR_EDIT = 0.25  # share of an edit that a space or a comma's tail counts for
_MAX_EDITS = 2.0  # more show that Tesseract has failed, not that ours is wrong
_MAX_BLENDED = 4  # differences; each doubles the readings to weigh


def phrases_to_check(
    line: DecodedLine, lexicon: Lexicon, page_glyphs: PageGlyphs
) -> Iterator[TesseractPhrase]:
    """Every number that is not certain, and every word that is unsure or unknown."""
    wanted = np.array(
        [
            bool(NUMBER.search(token.text) and not _is_certain(line, i))
            or bool(_LIKE_A_NUMBER.search(token.text))
            or token.confidence < _CHECK_BELOW
            or _is_unlikely(line, i, lexicon)
            or _lacks_a_letter(line, i, page_glyphs)
            for i, token in enumerate(line.tokens)
        ]
    )
    short = np.array([len(token.text) < _SHORT_WORD for token in line.tokens]) & wanted
    wanted[1:] |= short[:-1]  # a short word is read better with its neighbours
    wanted[:-1] |= short[1:]
    return (TesseractPhrase(line, start, end) for start, end in runs(wanted))


def _is_certain(line: DecodedLine, i: int) -> bool:
    """Whether a word's characters, its closing mark and the spaces around it are beyond doubt."""
    token = line.tokens[i]
    return (
        token.confidence > _CERTAIN
        and not line.strip.track.fine
        and _has_settled_stop(token)
        and all(word.apart > SURE for word in line.tokens[i : i + 2])
    )


def take_second_look(line: DecodedLine, lexicon: Lexicon, page_glyphs: PageGlyphs) -> None:
    """Reads the unsure words again at a larger size, each between its neighbours."""
    if line.second_look:
        return
    unsure = [
        token.confidence
        < (_REREAD_NUMBER_BELOW if NUMBER.search(token.text) else _REREAD_WORD_BELOW)
        or (token.confidence < SURE and _is_unlikely(line, i, lexicon))
        or _lacks_a_letter(line, i, page_glyphs)
        for i, token in enumerate(line.tokens)
    ]
    for start, end in runs(np.convolve(unsure, [1, 1, 1])[1:-1] > 0):
        left, right = line.tokens[start].left, line.tokens[end - 1].right
        line.second_look += read_strip(line.strip, CLOSE, max(0, left - 2), right + 2)


def _is_unlikely(line: DecodedLine, i: int, lexicon: Lexicon) -> bool:
    return (
        lexicon.weight(line.tokens[i].text.translate(FOLD), *_context(line, i, i + 1))
        < -_UNLIKELY_COST
    )


def _lacks_a_letter(line: DecodedLine, i: int, page_glyphs: PageGlyphs) -> bool:
    return page_glyphs.crisp and page_glyphs.unexplained(line, i, i + 1, line.tokens[i].text) > 0


def choose_words(
    line: DecodedLine, opinions: list[TesseractReading], lexicon: Lexicon, page_glyphs: PageGlyphs
) -> list[DecodedWord]:
    """The line's words, after weighing the other readings and the language."""
    opinions = [o for o in opinions if _comparable(line.tokens[o.start : o.end])]
    cuts = [0]
    for i in range(1, len(line.tokens)):
        disputed = any(o.start < i < o.end for o in opinions)
        if not disputed and (line.tokens[i].apart > SURE or i - cuts[-1] >= _MAX_WORDS):
            cuts.append(i)
    return [
        token
        for start, end in pairwise([*cuts, len(line.tokens)])
        for token in _choose(
            line, start, end, _merged_opinion(line, start, end, opinions), lexicon, page_glyphs
        )
    ]


def _comparable(tokens: list[DecodedWord]) -> bool:
    """Whether Tesseract's reading can be used: the words are few, and it knows their signs."""
    return len(tokens) <= _MAX_WORDS and not any(_BEYOND_TESSERACT.search(t.text) for t in tokens)


def _merged_opinion(
    line: DecodedLine, start: int, end: int, opinions: list[TesseractReading]
) -> TesseractReading | None:
    """One opinion on these words. Those that Tesseract did not see stand as they are."""
    inside = [opinion for opinion in opinions if start <= opinion.start < end]
    if not inside:
        return None
    texts = [token.text for token in line.tokens[start:end]]
    for opinion in reversed(inside):
        texts[opinion.start - start : opinion.end - start] = [opinion.text]
    return TesseractReading(
        start, end, " ".join(texts), min(opinion.confidence for opinion in inside)
    )


def _second_look(line: DecodedLine, tokens: list[DecodedWord]) -> list[DecodedWord]:
    """The second reading of the same stretch of the line, if its words end where these do."""
    left, right, slack = tokens[0].left, tokens[-1].right, _MAX_SHIFT * line.strip.cap_height
    same = [token for token in line.second_look if left <= (token.left + token.right) / 2 <= right]
    fits = same and abs(same[0].left - left) < slack and abs(same[-1].right - right) < slack
    return same if fits else []


def _context(line: DecodedLine, start: int, end: int) -> tuple[str, str]:
    """The first half of a word broken over the line above, and the word that follows."""
    before = line.above.tokens[-1].text if start == 0 and line.above else ""
    broken = re.search(r"[^\W\d]-$", before) and line.tokens[0].text[0].islower()
    following = line.tokens[end:] or (line.below.tokens if line.below else [])
    return before[:-1] if broken else "", following[0].text if following else ""


def _choose(
    line: DecodedLine,
    start: int,
    end: int,
    opinion: TesseractReading | None,
    lexicon: Lexicon,
    page_glyphs: PageGlyphs,
) -> list[DecodedWord]:
    tokens = line.tokens[start:end]
    views = [view for view in (tokens, _second_look(line, tokens)) if view]
    ours, *again = (" ".join(token.text for token in view) for view in views)
    theirs = opinion.text if opinion else ours
    heard = [ours, *again, theirs]
    if len(tokens) == 1 and len(set(heard)) == 1 and _is_plain(tokens[0]):
        return tokens
    readings = [*heard, *_blends(ours, theirs), other_stop(ours), *map(other_stop, again)]
    odds = [joined_odds(view) for view in views]
    if len(tokens) > 1 or tokens[0].confidence < 1 - _MIN_RIVAL_ODDS:
        readings += [
            text
            for steps in odds
            for text in near_readings(steps, _MIN_RIVAL_ODDS)[:_MAX_NEAR_READINGS]
        ]
    distinct = {text.translate(FOLD): text for text in reversed(readings)}
    trust = (
        _TESSERACT_WEIGHT * max(_MIN_TESSERACT_CONFIDENCE, opinion.confidence) ** 2
        if opinion
        else 0.0
    )
    context = _context(line, start, end)
    worn = bool(tokens[-1].tail) and not page_glyphs.crisp
    scores = {ours: 0.0}
    if len(distinct) > 1:
        beliefs = _combined_log_odds(odds, list(distinct.values()))
        scores = {
            text: max(beliefs[text], _least_log_odds(text, ours, heard, worn))
            + lexicon.weight(plain, *context)
            + page_glyphs.weight(line, start, end, text)
            + tail_odds(plain, tokens[-1].tail)
            - trust * _distance(plain, theirs.translate(FOLD))
            for plain, text in distinct.items()
        }
    best, *others = sorted(scores, key=lambda text: (-scores[text], text))
    total = sum(math.exp(score - scores[best]) for score in scores.values())
    chances = {text: math.exp(scores[text] - scores[best]) / total for text in others}
    dissent = {t.translate(FOLD) for t in heard[:-1]}
    is_sure = opinion and opinion.confidence > _SURE_TESSERACT
    if is_sure and not _runs_together(tokens, ours.translate(FOLD), theirs):
        dissent.add(theirs.translate(FOLD))
    rivals = [
        RivalReading(text, chance, text.translate(FOLD) in dissent)
        for text, chance in chances.items()
        if chance > _MIN_RIVAL_CHANCE or text in heard
    ]
    unsure = min(token.confidence for token in tokens) < _GUESS_BELOW and (
        not opinion or best != theirs
    )
    if min(token.confidence for token in tokens) < SURE or best != theirs:
        unsure |= lexicon.lacks(best.translate(FOLD), *context)
    # A lone 1 that the detector skipped is often a scratch, or the shadow of the sheet's edge.
    unsure |= line.text == "1" and not line.strip.track.sure and tokens[0].confidence < SURE
    words = best.split()
    # A word gained or lost is more than a space that has moved.
    unsure |= len(words) != len(tokens) and len(best) - len(words) != len(ours) - len(tokens)
    spans = [(token.left, token.right) for token in tokens]
    if len(words) != len(tokens):
        spans = _word_columns(line, tokens[0].left, tokens[-1].right, words)
    return [
        DecodedWord(
            word,
            *span,
            tokens[0].odds,
            doubt.confidence,
            rival=doubt.rival,
            doubtful=doubt.doubtful or unsure,
        )
        for word, span, doubt in zip(words, spans, doubts(best, rivals), strict=True)
    ]


def _runs_together(tokens: list[DecodedWord], ours: str, theirs: str) -> bool:
    """Whether Tesseract only drops sure spaces or a sure inner hyphen, as it often does."""
    if len(tokens) == 1:
        return tokens[0].confidence > SURE and _INNER_HYPHEN.sub("", ours) == theirs
    return (
        ours.replace(" ", "") == theirs.translate(FOLD)
        and all(token.apart > SURE for token in tokens[1:])
        and not _TWO_NUMBERS.search(ours)
    )


def _is_plain(token: DecodedWord) -> bool:
    """Whether the word is so sure that nothing needs weighing."""
    plain = _PLAIN_WORD.fullmatch(token.text) and (token.text[-1].isalpha() or token.tail)
    return bool(token.confidence > 1 - _MIN_RIVAL_ODDS and plain and _has_settled_stop(token))


def _has_settled_stop(token: DecodedWord) -> bool:
    return token.tail == 0 or tail_odds(token.text, token.tail) > _SETTLED_TAIL


def _combined_log_odds(odds: list[Pixels], texts: list[str]) -> dict[str, float]:
    """Each text's log odds over all looks. They are not independent, so the sum is reduced."""
    looks = np.maximum([log_odds(steps, texts) for steps in odds], -_MAX_COST)
    return dict(zip(texts, (looks.sum(axis=0) / math.sqrt(len(odds))).tolist(), strict=True))


def _least_log_odds(text: str, ours: str, heard: list[str], worn: bool) -> float:
    """A floor for readings that the network underrates: a worn comma, and the twins in ll."""
    doubles = len(text) > len(ours) and _REPEATS.sub(r"\1", text) == _REPEATS.sub(r"\1", ours)
    has_lost_tail = worn and text != ours and text == other_stop(ours)
    return -_BLIND_SPOT_COST if has_lost_tail or (doubles and text in heard) else -math.inf


def _distance(one: str, other: str) -> float:
    """The edits between two texts. Tesseract misjudges spaces and commas, so those count less."""
    coarse = Levenshtein.distance(one.translate(_COARSE), other.translate(_COARSE))
    return min(
        _MAX_EDITS, (1 - _MINOR_EDIT) * coarse + _MINOR_EDIT * Levenshtein.distance(one, other)
    )


def _blends(ours: str, theirs: str) -> list[str]:
    """Their reading, and ours with any choice of their differences."""
    blocks = Levenshtein.opcodes(ours.translate(FOLD), theirs.translate(FOLD))
    choices = [
        [ours[block.src_start : block.src_end]]
        + ([] if block.tag == "equal" else [theirs[block.dest_start : block.dest_end]])
        for block in blocks
    ]
    if sum(len(choice) > 1 for choice in choices) > _MAX_BLENDED:
        return [theirs]
    return [text for parts in product(*choices) if (text := " ".join("".join(parts).split()))]


def _word_columns(
    line: DecodedLine, left: int, right: int, words: list[str]
) -> list[tuple[int, int]]:
    """Columns for words that the engines divide differently: by length, then at the best gap."""
    gaps = [(left + a, left + b) for a, b in runs(~inked_columns(line.strip.ink[:, left:right]))]
    ends = np.cumsum([len(word) for word in words])
    cuts = [(left, left)]
    for x in (left + (right - left) * ends[:-1] / ends[-1]).astype(int).tolist():
        near = [
            gap for gap in gaps if abs(gap[0] - x) < line.strip.cap_height and gap[0] > cuts[-1][1]
        ]
        x = max(x, cuts[-1][1] + 1)  # layout orders words by their columns
        cuts.append(max(near, key=lambda gap: gap[1] - gap[0], default=(x, x + 1)))
    return [(one[1], max(other[0], one[1] + 1)) for one, other in pairwise([*cuts, (right, right)])]
