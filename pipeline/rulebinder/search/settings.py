"""The ranking's weights and word lists. The browser gets the same, in the catalogue."""

import json
from importlib.resources import files

SETTINGS = json.loads((files("rulebinder.search") / "settings.json").read_text("utf-8"))
# How many words of text one word in each field counts for.
BOOSTS: dict[str, int] = SETTINGS["boosts"]
# The count of a word at which a match is half as good as it can be (BM25's k).
SATURATION: float = SETTINGS["saturation"]
# What each other way to write a word is worth, where the word itself is worth 1.
READINGS: dict[str, float] = SETTINGS["readings"]
# What each kind of evidence adds to a hit's log odds.
EVIDENCE: dict[str, float] = SETTINGS["evidence"]
# A similarity's `weight` in log odds, the `least` that makes a hit with no word in common, and
# the `floor` and `slope` that estimate one from the words where the model cannot tell.
MEANING: dict[str, float] = SETTINGS["meaning"]["terminal"]
# In log odds: a hit this far below a game's best is not listed.
WIDEST_GAP: float = SETTINGS["widestGap"]
NOUN_ENDINGS: list[str] = SETTINGS["nounEndings"]
NUMBER_WORDS = frozenset(SETTINGS["numberWords"].split())
STOP_WORDS = frozenset(SETTINGS["stopWords"].split())
# Words of a question that count only as a part of a phrase.
FILLER_WORDS = frozenset(SETTINGS["fillerWords"].split())
OPTIONAL_WORDS = frozenset(SETTINGS["optionalWords"].split())
# Words with which a stub says where its chart is.
POINTER_WORDS: str = SETTINGS["pointerWords"]
