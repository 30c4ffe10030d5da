"""The hobby's conventions, from `conventions.toml`."""

import tomllib
from importlib.resources import files

from rulebinder.text.word_classes import CITING_WORDS, MINOR_WORDS

_DATA = tomllib.loads(files(__package__).joinpath("conventions.toml").read_text("utf-8"))

CONTENTS_TITLES: frozenset[str] = frozenset(_DATA["contents_titles"])
CONTENTS: frozenset[str] = CONTENTS_TITLES | frozenset(_DATA["contents"])
INDEX: frozenset[str] = frozenset(_DATA["index"])
GLOSSARY: frozenset[str] = frozenset(_DATA["glossary"])
PARAGRAPH_WORDS: list[str] = _DATA["paragraph_words"]
COVER_PHRASES: list[str] = _DATA["cover_phrases"]
OPENING_WORDS: frozenset[str] = frozenset(_DATA["opening_words"])
NUMBER_WORDS: frozenset[str] = frozenset(_DATA["number_words"])
JUMPS: list[str] = _DATA["jumps"]
SUMMARY_WORDS: frozenset[str] = frozenset(_DATA["summary_words"])
UNITS: frozenset[str] = frozenset(_DATA["units"])
RULE_PREFIXES: frozenset[str] = frozenset(_DATA["rule_prefixes"])
RULE_WORDS: frozenset[str] = frozenset(_DATA["rule_words"])
DIVISIONS: list[list[str]] = _DATA["divisions"]
ASIDE_LABELS: frozenset[str] = frozenset(_DATA["aside_labels"])
EXAMPLE_WORDS: frozenset[str] = frozenset(_DATA["example_words"])
PART_WORDS: frozenset[str] = frozenset(_DATA["part_words"])
CASE_LABELS: frozenset[str] = frozenset(_DATA["case_labels"])
LABELS: frozenset[str] = ASIDE_LABELS | CASE_LABELS | frozenset(_DATA["labels"])
NOTE_AUTHORS: list[str] = _DATA["note_authors"]
NOTE_PHRASES: list[str] = _DATA["note_phrases"]
REPLACEMENTS: list[str] = _DATA["replacements"]
PAPER_WORDS: frozenset[str] = frozenset(_DATA["paper_words"])
TABLE_WORDS: frozenset[str] = frozenset(_DATA["table_words"])
CAPTION_WORDS: frozenset[str] = TABLE_WORDS | CITING_WORDS | frozenset(_DATA["caption_words"])
COUNTED_WORDS: frozenset[str] = (CAPTION_WORDS - NUMBER_WORDS).union(
    _DATA["counted_words"], MINOR_WORDS, *DIVISIONS
)
OUTSIDE_RULES: frozenset[str] = frozenset(_DATA["outside_rules"])
ERRATA_TITLES: frozenset[str] = frozenset(_DATA["errata_titles"])
BOOK_WORDS: frozenset[str] = ERRATA_TITLES | frozenset(_DATA["book_titles"])
MISREAD_DIGITS: dict[str, str] = _DATA["misread"]["digits"]
MISREAD_OTHER_DIGITS: dict[str, str] = _DATA["misread"]["other_digits"]
MISREAD_BRACKETS: str = _DATA["misread"]["brackets"]
