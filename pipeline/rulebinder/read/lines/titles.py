"""Whether a line of typed text is a title or opens with a label, where no markup shows it."""

import re
from collections.abc import Sequence

from rulebinder.text.capitals import starts_lower, starts_upper
from rulebinder.text.line_breaks import leads_on
from rulebinder.text.lists import is_marker
from rulebinder.text.sentences import ends_sentence
from rulebinder.text.word_classes import MINOR_WORDS

_LABEL = re.compile(r"[A-ZÄÖÜÉ][\w'’/()-]{0,40}(?: [\w'’/&()-]{1,40}){0,3}(?::(?: |$)|—)")
_LONGEST_TITLE = 10  # main words; a longer line is a sentence


def opens_with_label(text: str) -> bool:
    """Whether it opens like "Example:" or a glossary's "Term—"."""
    return bool(_LABEL.match(text))


def is_title(words: Sequence[str]) -> bool:
    """Whether these words, after any number, are a few words in title case or capitals."""
    if words and is_marker(words[0]):
        words = words[1:]
    major = [word for word in words if word not in MINOR_WORDS]
    return (
        0 < len(major) <= _LONGEST_TITLE
        and any(map(starts_upper, major))
        and not any(map(starts_lower, major))
        and not any(word.endswith(".") or ends_sentence(word) for word in major[:-1])
        and not (leads_on(words[-1]) or words[-1].endswith((".", "-", ";")))
    )
