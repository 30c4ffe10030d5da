"""Ink that is not black, grey or white, by the name that a book would give it."""

from colorsys import rgb_to_hsv
from functools import lru_cache
from typing import Literal

Colour = Literal["red", "orange", "yellow", "green", "blue", "purple"]

_FAINTEST = 0.2  # between the strongest and the weakest primary; less looks grey
_HUES: list[tuple[int, Colour]] = [  # where each ends, in degrees
    (18, "red"),
    (45, "orange"),
    (70, "yellow"),
    (170, "green"),
    (260, "blue"),
    (330, "purple"),
]


@lru_cache(256)
def colour_of(red: float, green: float, blue: float) -> Colour | None:
    """The name of an ink, or None for a grey. Each primary is from 0 to 1."""
    if max(red, green, blue) - min(red, green, blue) < _FAINTEST:
        return None
    hue = 360 * rgb_to_hsv(red, green, blue)[0]
    return next((name for end, name in _HUES if hue < end), "red")
