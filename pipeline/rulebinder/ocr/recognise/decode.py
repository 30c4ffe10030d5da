"""Reads a strip with the recogniser, and keeps the odds of every other reading."""

import math
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, pairwise

import numpy as np

from rulebinder.ocr.lines.strips import Strip
from rulebinder.ocr.networks import sessions
from rulebinder.ocr.pixels import Pixels, inked_columns, resized, runs
from rulebinder.ocr.recognise.spaces import space_chances, word_edges

# Marks that differ only in style count as one reading.
FOLD = str.maketrans("‘’‚`´“”„–—−●·", "'''''\"\"\"---••")
SURE = 0.99  # probability; the recogniser is seldom wrong above it
_MARGIN = 8  # pixels; the network misses a character at the very edge
_MIN_PRUNED_WIDTH = 220  # pixels, about two words; a chart's cell needs the whole network
_MAX_GAP = 0.7  # cap heights; wider gaps are closed up, and are surely spaces
_MAX_WIDTH = 2400  # pixels; the network loses its place in a longer line
_MIN_STEP_ODDS = 1e-7  # probability; so that one step cannot rule a reading out
_LONE_MARK_GAP = 0.3  # cap heights; a mark with such gaps on both sides is a word
_MIN_LONE_HEIGHT = 0.65  # cap heights; a lower mark may be a speck
_FORCED_ODDS = 0.98  # probability; under `SURE`, so that the word is checked
_MIN_SPACE_ODDS = 0.002  # probability; a less likely space is not weighed


@dataclass(frozen=True, slots=True)
class ReadMode:
    """How the recogniser is run. Its cost grows with the rows and with the columns."""

    rows: int
    columns: float  # for each height of a capital along the line
    pruned: bool  # with half of its hidden channels, which takes little over half the time


QUICK, USUAL, CLOSE = ReadMode(32, 19, True), ReadMode(32, 20, False), ReadMode(40, 24, False)


@dataclass(slots=True)
class DecodedWord:
    text: str
    left: int  # columns of the strip
    right: int
    odds: Pixels  # for each step across it, the probability of each character
    confidence: float
    apart: float = 1.0  # the probability that a space comes before it
    tail: float = 0.0  # log odds that its closing mark is a comma's shape, and no dot
    rival: str | None = None
    doubtful: bool = False
    bold: bool = False
    italic: bool = False
    ruled_out: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class DecodedLine:
    strip: Strip
    tokens: list[DecodedWord]
    second_look: list[DecodedWord] = field(
        default_factory=list
    )  # a second reading, at a larger size
    below: "DecodedLine | None" = field(default=None, repr=False)
    above: "DecodedLine | None" = field(default=None, repr=False)

    @property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)

    @property
    def confidence(self) -> float:
        """The mean over its characters."""
        weighted = sum(token.confidence * len(token.text) for token in self.tokens)
        return weighted / max(1, sum(len(token.text) for token in self.tokens))


def read_strip(
    strip: Strip, mode: ReadMode, left: int = 0, right: int | None = None
) -> list[DecodedWord]:
    """The words of a strip, or of some of its columns."""
    inked = inked_columns(strip.ink)
    keep = np.zeros(len(inked), bool)
    keep[left:right] = True
    half = round(_MAX_GAP * strip.cap_height / 2)
    for start, end in runs(~inked):
        keep[start + half : max(0, end - half)] = False
    columns = np.flatnonzero(keep)
    tokens = []
    while len(columns):
        count = _piece_length(inked[columns], int(_MAX_WIDTH * strip.cap_height / mode.columns))
        odds, xs = _odds(strip, columns[:count], mode)
        _force_lone_marks(odds, xs, strip, inked)
        tokens += _cut_into_words(
            odds, xs, inked, strip.cap_height, int(columns[0]), int(columns[count - 1]) + 1
        )
        columns = columns[count:]
    return tokens


def log_odds(odds: Pixels, texts: list[str]) -> Pixels:
    """The log of the probability that the steps spell each text, by the CTC forward algorithm."""
    index = _index()
    ends = np.array([2 * len(text) for text in texts])
    labels = np.zeros((ends.max() + 1, len(texts)), int)
    for nth, text in enumerate(texts):
        labels[1 : ends[nth] : 2, nth] = [index.get(c, index["?"]) for c in text.translate(FOLD)]
    may_skip = labels[2:] != labels[:-2]
    paths = np.zeros(labels.shape)
    paths[0] = 1
    for step in np.maximum(odds[:, labels], _MIN_STEP_ODDS):
        moved = paths.copy()
        moved[1:] += paths[:-1]
        moved[2:] += paths[:-2] * may_skip
        paths = moved * step
    each = np.arange(len(texts))
    logs: Pixels = np.log(np.maximum(paths[ends, each] + paths[ends - 1, each], 1e-30))
    return logs


def near_readings(odds: Pixels, least: float) -> list[str]:
    """The readings that differ from the likeliest at one step, likeliest first."""
    best = odds.argmax(axis=1)
    found = []
    for step, label in np.argwhere(odds > least).tolist():
        if label != best[step]:
            path = best.copy()
            path[step] = label
            found.append((-float(odds[step, label]), _spell(path)))
            # A character that lasts two steps must be replaced in both.
            start, end = next(run for run in runs(best == best[step]) if run[0] <= step < run[1])
            if best[step] and end - start > 1:
                path[start:end] = label
                found.append((-float(odds[step, label]), _spell(path)))
    return list(dict.fromkeys(text for _, text in sorted(found) if text))


def joined_odds(tokens: list[DecodedWord]) -> Pixels:
    """The steps of neighbouring words, with the odds of a space between each two."""
    parts = [part for token in tokens for part in (_space_step(token.apart), token.odds)]
    return np.concatenate(parts[1:])


@cache
def _index() -> dict[str, int]:
    return {character: i for i, character in enumerate(sessions.alphabet())}


def _spell(path: Pixels) -> str:
    alphabet = sessions.alphabet()
    return "".join(alphabet[label] for label, _ in groupby(path.tolist())).strip()


def _piece_length(inked: Pixels, most: int) -> int:
    if len(inked) <= most:
        return len(inked)
    start, end = max(
        runs(~inked[most // 2 : most]), key=lambda gap: gap[1] - gap[0], default=(0, 0)
    )
    return max(1, most // 2 + (start + end) // 2)


def _odds(strip: Strip, columns: Pixels, mode: ReadMode) -> tuple[Pixels, Pixels]:
    """The network's steps, and the strip's column at the middle of each."""
    image = resized(
        strip.image[:, columns],
        len(columns) * mode.columns / strip.cap_height,
        mode.rows,
    )
    width = image.shape[1]
    margins = _MARGIN, _MARGIN + -width % sessions.STEP
    image = np.pad(image, ((0, 0), margins), constant_values=255)
    pruned = mode.pruned and width > _MIN_PRUNED_WIDTH and not strip.track.fine
    odds = sessions.character_odds(image, pruned)
    middles = ((np.arange(len(odds)) + 0.5) * sessions.STEP - _MARGIN) * len(columns) / width
    return odds, columns[np.clip(middles.astype(int), 0, len(columns) - 1)]


def _force_lone_marks(odds: Pixels, xs: Pixels, strip: Strip, inked: Pixels) -> None:
    """Makes the best guess count for a tall lone mark. Between 1, l and !, none may win."""
    spans = runs(inked)
    written = xs[odds[:, 1:-1].max(axis=1) >= odds[:, [0, -1]].max(axis=1)]
    for (_, before), (start, end), (after, _) in zip(spans, spans[1:], spans[2:], strict=False):
        if min(start - before, after - end) < _LONE_MARK_GAP * strip.cap_height:
            continue
        reach = _LONE_MARK_GAP * strip.cap_height
        steps = np.flatnonzero((xs > start - reach) & (xs < end + reach))
        if not len(steps) or ((written > start - reach) & (written < end + reach)).any():
            continue
        if strip.ink[:, start:end].any(axis=1).sum() > _MIN_LONE_HEIGHT * strip.cap_height:
            step = odds[steps[odds[steps, 1:-1].sum(axis=1).argmax()]]
            step[0] = step[-1] = 0
            step *= _FORCED_ODDS / max(float(step.sum()), 1e-30)


def _folded(odds: Pixels) -> Pixels:
    folded, index = odds.copy(), _index()
    for styled, plain in FOLD.items():
        if (column := index.get(chr(styled))) is not None:
            folded[:, index[chr(plain)]] += folded[:, column]
            folded[:, column] = 0
    return folded


def _cut_into_words(
    odds: Pixels, xs: Pixels, inked: Pixels, tall: float, left: int, right: int
) -> list[DecodedWord]:
    """The steps cut into words where the network sees a space, or the paper shows one."""
    folded = _folded(odds)
    best = folded.argmax(axis=1)
    space = odds.shape[1] - 1
    peaks = np.flatnonzero((np.diff(best, prepend=0) != 0) & (best != 0) & (best != space)).tolist()
    if not peaks:
        return []
    gaps = np.array(runs(~inked[left:right]) or [(0, 0)]) + left
    widths, centres = gaps[:, 1] - gaps[:, 0], gaps.mean(axis=1)
    # Each gap of the paper lies between two characters.
    widest = np.zeros(len(peaks) + 1)
    np.maximum.at(widest, np.searchsorted(xs[peaks], centres, side="right"), widths / tall)
    characters = [_styled(odds[step], int(best[step])) for step in peaks]
    seen = np.maximum.reduceat(folded[:, space], peaks)[:-1].tolist()
    chances = space_chances("".join(characters), seen, widest[1:-1].tolist())
    starts = [0, *(i + 1 for i, chance in enumerate(chances) if chance > 0.5)]
    between = [(peaks[i - 1], peaks[i]) for i in starts[1:]]
    inner = gaps[(gaps[:, 0] > left) & (gaps[:, 1] < right)]
    edges = [left, *word_edges(inner, [(xs[a], xs[b]) for a, b in between], tall)]
    cuts = [0, *((a + b) // 2 + 1 for a, b in between)]
    folded[:, 0] += folded[:, space]
    folded[:, space] = 0
    tokens = []
    spans = pairwise([*starts, len(peaks)]), pairwise([*cuts, len(odds)]), pairwise([*edges, right])
    for (i, j), (first, last), (start, end) in zip(*spans, strict=True):
        steps = folded[first:last]
        for k in range(j - 1, i, -1):
            if chances[k - 1] > _MIN_SPACE_ODDS:
                at = (peaks[k - 1] + peaks[k]) // 2 + 1 - first
                steps = np.concatenate([steps[:at], _space_step(chances[k - 1]), steps[at:]])
        own = inked[start:end].nonzero()[0]
        if len(own):
            start, end = start + int(own[0]), start + int(own[-1]) + 1
        text = "".join(characters[i:j])
        confidence = float(steps.max(axis=1).prod())  # of the best path: a lower bound
        if confidence < SURE:
            confidence = min(1.0, math.exp(log_odds(steps, [text])[0]))
        apart = chances[i - 1] if i else 1.0
        tokens.append(DecodedWord(text, start, max(end, start + 1), steps, confidence, apart))
    return tokens


def _space_step(chance: float) -> Pixels:
    step = np.zeros((1, len(sessions.alphabet())), np.float32)
    step[0, 0], step[0, -1] = 1 - chance, chance
    return step


def _styled(step: Pixels, label: int) -> str:
    """The character as printed: a curly quotation mark stays curly."""
    plain, likeliest = sessions.alphabet()[label], sessions.alphabet()[int(step.argmax())]
    return likeliest if likeliest.translate(FOLD) == plain and plain != "•" else plain
