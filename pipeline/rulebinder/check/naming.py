"""How findings speak of lists of things."""

from collections.abc import Sequence

_MOST_NAMED = 8  # items; a longer list would bury the message


def listing(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
