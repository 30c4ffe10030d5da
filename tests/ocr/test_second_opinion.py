"""Which words Tesseract reads again, and when its dissent makes one doubtful."""

from types import SimpleNamespace

import numpy as np
import pytest

from rulebinder.ocr.choose.lexicon import Lexicon
from rulebinder.ocr.choose.weigh import choose_words, phrases_to_check
from rulebinder.ocr.lines.strips import Strip
from rulebinder.ocr.networks.sessions import alphabet
from rulebinder.ocr.recognise.decode import DecodedLine, DecodedWord
from rulebinder.ocr.recognise.glyphs import PageGlyphs
from rulebinder.ocr.recognise.tesseract_phrases import TesseractReading


def line_of(text, confidence=1.0, apart=1.0, fine=False):
    one_hot, tokens = np.eye(len(alphabet()), dtype=np.float32), []
    for nth, word in enumerate(text.split()):
        steps = one_hot[[at for letter in word for at in (alphabet().index(letter), 0)]]
        tokens.append(DecodedWord(word, 60 * nth, 60 * nth + 40, steps, confidence, apart))
    ink = np.zeros((39, 60 * len(tokens)), bool)
    strip = Strip(SimpleNamespace(sure=True, fine=fine), ink.astype(np.uint8), ink, 23, 0, 1)
    return DecodedLine(strip, tokens)


@pytest.mark.parametrize(
    ("doubt", "checked"),
    [({}, False), ({"confidence": 0.995}, True), ({"apart": 0.9}, True), ({"fine": True}, True)],
)
def test_a_number_is_read_again_unless_it_is_certain(doubt, checked):
    phrases = phrases_to_check(
        line_of("move 12 miles", **doubt), Lexicon("eng", []), PageGlyphs([])
    )
    assert bool(list(phrases)) == checked


@pytest.mark.parametrize(
    ("ours", "theirs", "doubtful"),
    [
        ("6 or", "6or", False),
        ("K-7", "K7", False),
        ("6 8", "68", True),
        ("4, 5", "4,5", True),
        ("-7", "7", True),
        ("6 or", "8or", True),
        ("K-7", "K-1", True),
    ],
)
def test_tesseract_casts_doubt_unless_it_only_runs_sure_words_together(ours, theirs, doubtful):
    line = line_of(ours)
    opinion = TesseractReading(0, len(line.tokens), theirs, 0.9)
    words = choose_words(line, [opinion], Lexicon("eng", []), PageGlyphs([]))
    assert " ".join(word.text for word in words) == ours
    assert any(word.doubtful for word in words) == doubtful


@pytest.mark.parametrize(("after", "doubtful"), [("and", True), ("The", False)])
def test_an_exclamation_mark_inside_a_sentence_may_be_a_1(after, doubtful):
    line = line_of(f"HQ! {after}")
    line.tokens[0].odds[4, [alphabet().index("!"), alphabet().index("1")]] = 0.9995, 0.0005
    opinion = TesseractReading(0, 1, "HQ1", 0.3)
    first, _ = choose_words(line, [opinion], Lexicon("eng", []), PageGlyphs([]))
    assert (first.text, first.doubtful) == ("HQ!", doubtful)
