"""Moved to `text/language.py`."""

from rulebinder.text.language import COMMONEST as COMMONEST
from rulebinder.text.language import SUPPORTED as SUPPORTED
from rulebinder.text.language import evident_language as evident_language
from rulebinder.text.language import likeliest_language as likeliest_language
