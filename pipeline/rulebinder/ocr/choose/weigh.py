"""Two engines' readings become one, word by word, with the rival and the doubt kept."""

import math
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np
from rapidfuzz.distance import Levenshtein

from rulebinder.ocr.choose.commas import other_stop, tail_odds
from rulebinder.ocr.choose.doubt import Rival, doubts
from rulebinder.ocr.choose.lexicon import Lexicon
from rulebinder.ocr.pixels import Pixels, inked_columns, runs
from rulebinder.ocr.recognise.decode import (
    CLOSE,
    FOLD,
    SURE,
    Line,
    Token,
    joined_odds,
    log_odds,
    near_readings,
    read_strip,
)
from rulebinder.ocr.recognise.glyphs import Marks
from rulebinder.ocr.recognise.tesseract_phrases import Opinion, Phrase

_TRUST = 3.0  # log odds for each character by which a sure Tesseract is followed
_NUMBER = re.compile(r"[\d¼½¾⅓⅔±]")
_BEYOND_TESSERACT = re.compile(r"[•¼½¾⅓⅔±×÷≤≥≠†‡■□▲△▼◆◇○★☆♦✓←↑→↓↔]")
_COARSE = str.maketrans(",;", ".:", " ")
_REPEATS = re.compile(r"([^\W_]|\.)\1+")
_PLAIN_WORD = re.compile(r"[A-Za-z]{2,}[.,]?")
_MOST_WORDS = 4  # that are weighed as one
_MOST_DISBELIEF = 25.0
_LIKE_A_NUMBER = re.compile(r"^\W*[lIOS]\W*$|[-#+][lIO]\W*$|^\W*[lI][A-Z]\W*$|[VWX]I")


def phrases_to_check(line: Line, lexicon: Lexicon, marks: Marks) -> Iterator[Phrase]:
    """Every number, and every word that is unsure or unknown."""
    wanted = np.array(
        [
            bool(_NUMBER.search(token.text) or _LIKE_A_NUMBER.search(token.text))
            or token.confidence < 0.9
            or _is_odd(line, i, lexicon)
            or _lacks_a_letter(line, i, marks)
            for i, token in enumerate(line.tokens)
        ]
    )
    short = np.array([len(token.text) < 4 for token in line.tokens]) & wanted
    wanted[1:] |= short[:-1]  # a short word is read better in company
    wanted[:-1] |= short[1:]
    return (Phrase(line, start, end) for start, end in runs(wanted))


def look_closer(line: Line, lexicon: Lexicon, marks: Marks) -> None:
    """Reads the unsure words again at a larger size, each between its neighbours."""
    if line.closer:
        return
    unsure = [
        token.confidence < (0.98 if _NUMBER.search(token.text) else 0.85)
        or (token.confidence < SURE and _is_odd(line, i, lexicon))
        or _lacks_a_letter(line, i, marks)
        for i, token in enumerate(line.tokens)
    ]
    for start, end in runs(np.convolve(unsure, [1, 1, 1])[1:-1] > 0):
        left, right = line.tokens[start].left, line.tokens[end - 1].right
        line.closer += read_strip(line.strip, CLOSE, max(0, left - 2), right + 2)


def _is_odd(line: Line, i: int, lexicon: Lexicon) -> bool:
    return lexicon.weight(line.tokens[i].text.translate(FOLD), *_context(line, i, i + 1)) < -2.5


def _lacks_a_letter(line: Line, i: int, marks: Marks) -> bool:
    return marks.crisp and marks.unexplained(line, i, i + 1, line.tokens[i].text) > 0


def settle(line: Line, opinions: list[Opinion], lexicon: Lexicon, marks: Marks) -> list[Token]:
    """The line's words, after weighing the other readings and the language."""
    opinions = [o for o in opinions if _comparable(line.tokens[o.start : o.end])]
    cuts = [0]
    for i in range(1, len(line.tokens)):
        disputed = any(o.start < i < o.end for o in opinions)
        if not disputed and (line.tokens[i].apart > SURE or i - cuts[-1] >= _MOST_WORDS):
            cuts.append(i)
    return [
        token
        for start, end in pairwise([*cuts, len(line.tokens)])
        for token in _choose(line, start, end, _merged(line, start, end, opinions), lexicon, marks)
    ]


def _comparable(tokens: list[Token]) -> bool:
    """Tesseract has no say on signs that it lacks."""
    return len(tokens) <= _MOST_WORDS and not any(_BEYOND_TESSERACT.search(t.text) for t in tokens)


def _merged(line: Line, start: int, end: int, opinions: list[Opinion]) -> Opinion | None:
    """One opinion on these words. Those that Tesseract did not see stand as they are."""
    inside = [opinion for opinion in opinions if start <= opinion.start < end]
    if not inside:
        return None
    texts = [token.text for token in line.tokens[start:end]]
    for opinion in reversed(inside):
        texts[opinion.start - start : opinion.end - start] = [opinion.text]
    return Opinion(start, end, " ".join(texts), min(opinion.confidence for opinion in inside))


def _closer(line: Line, tokens: list[Token]) -> list[Token]:
    """The second reading of the same stretch of the line, if its words end where these do."""
    left, right, slack = tokens[0].left, tokens[-1].right, 0.4 * line.strip.tall
    same = [token for token in line.closer if left <= (token.left + token.right) / 2 <= right]
    fits = same and abs(same[0].left - left) < slack and abs(same[-1].right - right) < slack
    return same if fits else []


def _context(line: Line, start: int, end: int) -> tuple[str, str]:
    """The first half of a word broken over the line above, and the word that follows."""
    before = line.above.tokens[-1].text if start == 0 and line.above else ""
    broken = re.search(r"[^\W\d]-$", before) and line.tokens[0].text[0].islower()
    following = line.tokens[end:] or (line.below.tokens if line.below else [])
    return before[:-1] if broken else "", following[0].text if following else ""


def _choose(
    line: Line, start: int, end: int, opinion: Opinion | None, lexicon: Lexicon, marks: Marks
) -> list[Token]:
    tokens = line.tokens[start:end]
    views = [view for view in (tokens, _closer(line, tokens)) if view]
    ours, *again = (" ".join(token.text for token in view) for view in views)
    theirs = opinion.text if opinion else ours
    heard = [ours, *again, theirs]
    if len(tokens) == 1 and len(set(heard)) == 1 and _is_plain(tokens[0]):
        return tokens
    readings = [*heard, *_blends(ours, theirs), other_stop(ours), *map(other_stop, again)]
    readings += _usual_slips(ours)
    odds = [joined_odds(view) for view in views]
    if len(tokens) > 1 or tokens[0].confidence < 0.996:
        readings += [text for steps in odds for text in near_readings(steps, 0.004)[:6]]
    distinct = {text.translate(FOLD): text for text in reversed(readings)}
    trust = _TRUST * max(0.2, opinion.confidence) ** 2 if opinion else 0.0
    context = _context(line, start, end)
    worn = bool(tokens[-1].tail) and not marks.crisp
    scores = {ours: 0.0}
    if len(distinct) > 1:
        beliefs = _beliefs(odds, list(distinct.values()))
        scores = {
            text: max(beliefs[text], _floor(text, ours, heard, worn))
            + lexicon.weight(plain, *context)
            + marks.weight(line, start, end, text)
            + tail_odds(plain, tokens[-1].tail)
            - trust * _distance(plain, theirs.translate(FOLD))
            for plain, text in distinct.items()
        }
    best, *others = sorted(scores, key=lambda text: (-scores[text], text))
    total = sum(math.exp(score - scores[best]) for score in scores.values())
    chances = {text: math.exp(scores[text] - scores[best]) / total for text in others}
    dissent = {t.translate(FOLD) for t in heard[:-1]}
    if opinion and opinion.confidence > 0.85:
        dissent.add(theirs.translate(FOLD))
    rivals = [
        Rival(text, chance, text.translate(FOLD) in dissent)
        for text, chance in chances.items()
        if chance > 0.001 or text in heard
    ]
    unsure = min(token.confidence for token in tokens) < 0.3 and (not opinion or best != theirs)
    if min(token.confidence for token in tokens) < SURE or best != theirs:
        unsure |= lexicon.lacks(best.translate(FOLD), *context)
    words = best.split()
    # A word gained or lost is more than a space that has moved.
    unsure |= len(words) != len(tokens) and len(best) - len(words) != len(ours) - len(tokens)
    spans = [(token.left, token.right) for token in tokens]
    if len(words) != len(tokens):
        spans = _spans(line, tokens[0].left, tokens[-1].right, words)
    return [
        Token(
            word,
            *span,
            tokens[0].odds,
            doubt.confidence,
            rival=doubt.rival,
            doubtful=doubt.doubtful or unsure,
        )
        for word, span, doubt in zip(words, spans, doubts(best, rivals), strict=True)
    ]


def _is_plain(token: Token) -> bool:
    """Most words leave nothing to weigh."""
    settled = token.tail == 0 or tail_odds(token.text, token.tail) > 1.9
    plain = _PLAIN_WORD.fullmatch(token.text) and (token.text[-1].isalpha() or token.tail)
    return bool(token.confidence > 0.996 and plain and settled)


def _beliefs(odds: list[Pixels], texts: list[str]) -> dict[str, float]:
    """Two looks at one word are not independent, so they count for less than their sum."""
    looks = np.maximum([log_odds(steps, texts) for steps in odds], -_MOST_DISBELIEF)
    return dict(zip(texts, (looks.sum(axis=0) / math.sqrt(len(odds))).tolist(), strict=True))


def _floor(text: str, ours: str, heard: list[str], worn: bool) -> float:
    """The network is too sure of worn commas, and runs out of steps for the twins in ll and III."""
    doubles = len(text) > len(ours) and _REPEATS.sub(r"\1", text) == _REPEATS.sub(r"\1", ours)
    has_lost_tail = worn and text != ours and text == other_stop(ours)
    return -3.5 if has_lost_tail or (doubles and text in heard) else -math.inf


def _usual_slips(text: str) -> list[str]:
    """A speck is read as an accent, or a mark between two words, and an italic 1 as a stroke."""
    bare = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return [
        bare,
        re.sub(r"(?<=[a-z]{2})\.(?=\w)", " ", text),
        re.sub(r"(?<![\w.])/(?=\d)", "1", text),
    ]


def _distance(one: str, other: str) -> float:
    """Tesseract is a poor judge of spaces, and of the tails of commas."""
    coarse = Levenshtein.distance(one.translate(_COARSE), other.translate(_COARSE))
    return min(2.0, 0.75 * coarse + 0.25 * Levenshtein.distance(one, other))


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


def _spans(line: Line, left: int, right: int, words: list[str]) -> list[tuple[int, int]]:
    """Columns for words that the engines divide differently: by length, then at the best gap."""
    gaps = [(left + a, left + b) for a, b in runs(~inked_columns(line.strip.ink[:, left:right]))]
    ends = np.cumsum([len(word) for word in words])
    cuts = [(left, left)]
    for x in (left + (right - left) * ends[:-1] / ends[-1]).astype(int).tolist():
        near = [gap for gap in gaps if abs(gap[0] - x) < line.strip.tall and gap[0] > cuts[-1][1]]
        x = max(x, cuts[-1][1] + 1)  # layout orders words by their columns
        cuts.append(max(near, key=lambda gap: gap[1] - gap[0], default=(x, x + 1)))
    return [(one[1], max(other[0], one[1] + 1)) for one, other in pairwise([*cuts, (right, right)])]
