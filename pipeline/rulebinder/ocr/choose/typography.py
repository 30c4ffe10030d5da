"""Corrects spacing, case and quotation marks from the shapes and gaps of a whole line."""

import re
from dataclasses import replace

import numpy as np

from rulebinder.ocr.pixels import inked_columns, quantile, runs
from rulebinder.ocr.recognise.decode import FOLD, DecodedLine, DecodedWord

_CLOSING = re.compile(r"[,)\]][\W]*|\.[\"')\]]*")
_HIGH_CLOSING = re.compile(r"[;:!?]\W*")  # French sets these apart
_OPENING = re.compile(r"[\"']?[(\[]|[\"'(\[][-+]")
_LONE_LOOK_ALIKES = ("O", "Q", "l")  # in a chart, more often a misread digit
_FOR_LOW_QUOTES = ',."“”„'
_LETTER_AND_DIGIT = re.compile(r"[CSVWXZ]\d")
_RUN_ON_NUMBER = re.compile(r"(\d+(?:\.\d+)*[.,:])([*•(]?[A-ZÄÖÜÉ][^\W\dA-Z]\D*)")
_POUNDS = re.compile(r"(\(?\d+-)[1I](bs?\W*)")  # a gun's weight, whose l is like a 1
_MAX_THIN_SPACE = 1.1  # cap heights; a wider gap is between cells
_MIN_SMALL_CAPITALS = 3  # letters; fewer give no reliable heights
_SMALL_CAPITAL_QUANTILE = 0.75  # of the letters' heights; allows for a speck on one
_MAX_SMALL_CAPITAL = 0.84  # share of the first letter's height
_MAX_SMALL_LETTER = 0.8  # share of a digit's height
_MAX_DIGIT_ASPECT = 1.25  # width over height; even a wide digit is narrower
_LOW_QUOTE_SIZE = 0.35  # cap heights; its width, and its reach above the baseline
_LOW_QUOTE_DROP = 0.06  # cap heights; a letter's foot is no lower
_MIN_LOW_QUOTE_INK = 0.12  # cap heights; of width below the baseline, more than one comma has
_MIN_LETTER_HEIGHT = 0.45  # cap heights; punctuation is lower


def fix_typography(lines: list[DecodedLine], language: str) -> None:
    for line in lines:
        line.tokens = _closed_up(line, language)
        line.tokens[:1] = [part for first in line.tokens[:1] for part in _number_apart(first)]
        prose = any(re.search("[a-z]{4}", token.text) for token in line.tokens)
        for token in line.tokens:
            if _LETTER_AND_DIGIT.match(token.text) and _opens_low(line, token):
                token.text = token.text[0].lower() + token.text[1:]
            elif prose and _is_small_capitals(line, token):
                token.text = re.sub(r"(?<=[^\W\d])[^\W\d]", lambda m: m[0].lower(), token.text)
            if weight := _POUNDS.fullmatch(token.text):
                token.rival, token.text = token.text, f"{weight[1]}l{weight[2]}"
                token.doubtful = True
            token.doubtful |= len(line.tokens) == 1 and token.text in _LONE_LOOK_ALIKES
            token.doubtful |= _is_too_flat(line)
            if language == "deu" and _opens_with_low_quotes(line, token):
                token.text = "„" + token.text.lstrip(_FOR_LOW_QUOTES)
                token.rival = token.rival and "„" + token.rival.lstrip(_FOR_LOW_QUOTES)
            if token.rival == token.text:
                token.rival = None


def _closed_up(line: DecodedLine, language: str) -> list[DecodedWord]:
    """Joins a mark to its word across the thin space that some printers set."""
    tokens: list[DecodedWord] = []
    for i, token in enumerate(line.tokens):
        if not tokens or token.left - tokens[-1].right > _MAX_THIN_SPACE * line.strip.cap_height:
            tokens.append(token)
            continue
        last, text = tokens[-1], token.text.translate(FOLD)
        before = last.text.translate(FOLD)
        after = line.tokens[i + 1].left if i + 1 < len(line.tokens) else np.inf
        closes = _CLOSING.fullmatch(text) or (language != "fra" and _HIGH_CLOSING.fullmatch(text))
        is_leader = text == "." and (before.endswith(".") or "." in _texts(line, i + 1))
        is_ratio = text == ":" and before.isdigit() and "".join(_texts(line, i + 1)).isdigit()
        quote_closes = text == '"' and token.left - last.right < after - token.right
        opens = _OPENING.fullmatch(before) or before == '"'
        if (closes and not is_leader and not is_ratio) or quote_closes or opens:
            tokens[-1] = _joined(last, token)
        else:
            tokens.append(token)
    return tokens


def _number_apart(token: DecodedWord) -> list[DecodedWord]:
    """Splits a rule's number from its first word, when a speck has filled the space."""
    if not (found := _RUN_ON_NUMBER.fullmatch(token.text)):
        return [token]
    x = token.left + (token.right - token.left) * found.end(1) // len(token.text)
    return [
        replace(token, text=found[1], right=x, rival=None, doubtful=True),
        replace(token, text=found[2], left=x, rival=None),
    ]


def _texts(line: DecodedLine, i: int) -> list[str]:
    return [token.text for token in line.tokens[i : i + 1]]


def _joined(one: DecodedWord, other: DecodedWord) -> DecodedWord:
    text = one.text + other.text
    rival = ((one.rival or one.text) + (other.rival or other.text)).replace(" ", "")
    worded = [token for token in (one, other) if any(map(str.isalnum, token.text))] or [one, other]
    return replace(
        one,
        text=text,
        right=other.right,
        confidence=min(token.confidence for token in worded),
        rival=None if rival == text else rival,
        doubtful=any(token.doubtful for token in worded),
    )


def _is_small_capitals(line: DecodedLine, token: DecodedWord) -> bool:
    """Read as capitals, but all after the first letter are clearly lower than it."""
    letters = [c for c in token.text if c.isalpha()]
    if (
        len(letters) < _MIN_SMALL_CAPITALS
        or sum(c.isupper() for c in letters[1:]) < len(letters) / 3
    ):
        return False
    heights = _heights(line, token)
    return (
        len(heights) >= _MIN_SMALL_CAPITALS
        and quantile(np.array(heights[1:]), _SMALL_CAPITAL_QUANTILE)
        < _MAX_SMALL_CAPITAL * heights[0]
    )


def _opens_low(line: DecodedLine, token: DecodedWord) -> bool:
    """Whether the first letter is lower than the digit after it, as in c2."""
    heights = _heights(line, token)
    return len(heights) >= 2 and heights[0] < _MAX_SMALL_LETTER * heights[1]


def _is_too_flat(line: DecodedLine) -> bool:
    """Whether a lone digit is too wide to be one. Alone, ≈ and = are read as digits."""
    if len(line.text) != 1 or not line.text.isdigit():
        return False
    return bool(
        inked_columns(line.strip.ink).sum() > _MAX_DIGIT_ASPECT * line.strip.ink.any(axis=1).sum()
    )


def _opens_with_low_quotes(line: DecodedLine, token: DecodedWord) -> bool:
    """Whether the word opens with „, which the network's alphabet lacks."""
    strip = line.strip
    if not token.text.lstrip(_FOR_LOW_QUOTES)[:1].isalnum():
        return False
    ink = strip.ink[:, token.left : token.left + round(_LOW_QUOTE_SIZE * strip.cap_height)]
    high, below = (
        strip.baseline + round(share * strip.cap_height)
        for share in (-_LOW_QUOTE_SIZE, _LOW_QUOTE_DROP)
    )
    return (
        not ink[:high].any()
        and inked_columns(ink[below:]).sum() > _MIN_LOW_QUOTE_INK * strip.cap_height
    )


def _heights(line: DecodedLine, token: DecodedWord) -> list[int]:
    """How far each of the word's letters rises above the baseline."""
    ink = line.strip.ink[: line.strip.baseline, token.left : token.right]
    tops = ink.argmax(axis=0)
    heights = [len(ink) - int(tops[a:b].min()) for a, b in runs(inked_columns(ink))]
    return [height for height in heights if height > _MIN_LETTER_HEIGHT * line.strip.cap_height]
