"""Bytes become text."""

import math
import re

import webencodings
from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name

_DECLARED = re.compile(rb"""<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)=["']?([\w-]+)""", re.I)
_HEAD = 4096  # bytes; a page declares its encoding within these


def page_text(data: bytes, declared: str | None = None) -> str:
    """The text of a file that may name its own encoding, as a web page does."""
    own = _DECLARED.search(data[:_HEAD])
    return text_of(data, declared or (own[1].decode() if own else None))


def text_of(data: bytes, declared: str | None = None) -> str:
    """The text in the first likely encoding that fits, without a byte-order mark.

    The order decides, because the library's own ranking takes a short text with ½ or ± for
    another encoding. Latin-1 fits any bytes. `declared` is a label from a page or a message.
    """
    stated = webencodings.lookup(declared or "")
    own = stated.codec_info.name if stated and not stated.name.startswith("utf") else "cp1252"
    likely = ["ascii", "utf_8", "utf_32", "utf_16", iana_name(own, False), "cp1252", "latin_1"]
    fits = from_bytes(data, cp_isolation=likely, threshold=math.inf, preemptive_behaviour=False)
    return str(min(fits, key=lambda fit: min(map(likely.index, fit.could_be_from_charset))))
