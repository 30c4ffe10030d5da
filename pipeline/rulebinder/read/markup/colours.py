"""The colour of text, as a file states it."""

from functools import lru_cache

from tinycss2.color3 import RGBA, parse_color

from rulebinder.model.colour import Colour, colour_of


@lru_cache(256)
def stated_colour(value: str | None, inherited: Colour | None = None) -> Colour | None:
    """`value` is a CSS colour, or bare hexadecimal digits as Word and old web pages have."""
    parsed = value and (parse_color(value) or parse_color(f"#{value}"))
    return (
        colour_of(parsed.red, parsed.green, parsed.blue) if isinstance(parsed, RGBA) else inherited
    )
