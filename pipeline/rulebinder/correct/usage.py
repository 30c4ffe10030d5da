"""How often a book uses each word."""

import re
from collections import Counter

from rulebinder.model.draft import Draft

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


def count_words(draft: Draft) -> Counter[str]:
    texts = (text.text for record in draft.walk() for _, text in record.texts())
    counts: Counter[str] = Counter()
    for token, count in Counter(" ".join(texts).split()).items():
        for word in _WORD.findall(token):
            counts[word] += count
    return counts
