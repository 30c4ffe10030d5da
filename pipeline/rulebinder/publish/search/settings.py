"""The ranking's weights and word lists. The browser gets the same file, in the catalogue."""

import json
from importlib.resources import files

SETTINGS = json.loads((files("rulebinder.publish.search") / "settings.json").read_text("utf-8"))
BOOSTS: dict[str, float] = SETTINGS["boosts"]
WEIGHTS: dict[str, float] = SETTINGS["weights"]
BONUSES: dict[str, float] = SETTINGS["bonuses"]
NOUN_ENDINGS: list[str] = SETTINGS["nounEndings"]
NUMBER_WORDS = frozenset(SETTINGS["numberWords"].split())
STOP_WORDS = frozenset(SETTINGS["stopWords"].split())
