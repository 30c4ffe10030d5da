"""The Jinja environment of `templates/`. It escapes every value that is not `Markup`."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from rulebinder.editions.word_runs import shortened
from rulebinder.export import urls
from rulebinder.export.display import player_words
from rulebinder.export.in_force import is_added, is_deleted
from rulebinder.model.tally import LAPSED, STANDINGS, standing_of

_ACTIONS = {
    "replace_all": "Replaces the rule",
    "replace_sentence": "Replaces a sentence",
    "replace_words": "Replaces words",
    "append": "Adds to the rule",
    "delete": "Deletes wording",
    "new_rule": "New rule",
    "note": "Note",
}


def natural_key(text: str) -> list[tuple[int, str]]:
    """Sorts 6.2 before 6.10, and K-7 before K-12."""
    runs = re.findall(r"[0-9]+|[^0-9]+", text.casefold())
    return [(-1, run.rjust(12, "0")) if run.isdigit() else (0, run) for run in runs]


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("rulebinder.publish"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"urls": urls, "phrases": player_words, "ACTION": _ACTIONS}
    environment.globals |= {"is_added": is_added, "is_deleted": is_deleted}
    environment.globals |= {"STANDINGS": STANDINGS, "LAPSED": LAPSED, "standing_of": standing_of}
    environment.filters |= {
        "date": player_words.spoken_date,
        "shortened": shortened,
        "counted": player_words.counted,
        "language": player_words.language_tag,
        "words": lambda name: (name or "").replace("-", " ").replace("_", " ").capitalize(),
    }
    return environment


def render(template: str, **context: object) -> str:
    return _environment().get_template(template).render(context)


def render_macro(template: str, macro: str, *arguments: object) -> str:
    return str(getattr(_environment().get_template(template).module, macro)(*arguments)).strip()
