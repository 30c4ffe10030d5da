"""How often a book uses each word."""

import re
from collections import Counter

from rulebinder.model.draft import Draft

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


def count_words(draft: Draft) -> Counter[str]:
    texts = (text.text for record in draft.walk() for _, text in record.texts())
    return Counter(word for text in texts for word in _WORD.findall(text))
