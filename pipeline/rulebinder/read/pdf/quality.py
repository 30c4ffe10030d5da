"""Whether a text layer can be believed, and whether it covers the page."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rulebinder.model.page import Page
from rulebinder.model.word import Word
from rulebinder.read.pdf.glyphs import UNREADABLE
from rulebinder.read.pdf.words import SetWord

if TYPE_CHECKING:
    from PIL.Image import Image


def marked_gibberish(words: Sequence[SetWord]) -> list[Word]:
    return [item.word for item in words]


def is_good_ocr(words: Sequence[Word]) -> bool:
    return False


def has_unread_text(page: Page, render: Callable[[int], "Image"]) -> bool:
    return len(page.words) < 10
