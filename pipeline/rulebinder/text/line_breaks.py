"""What the words on each side of a line break show: that a sentence goes on, or that it does not.

Each function takes whole lines, or only the words next to the break.
"""

import re
from functools import lru_cache

from rulebinder.text.capitals import starts_lower
from rulebinder.text.lists import is_marker
from rulebinder.text.sentences import ends_clause, last_word
from rulebinder.text.word_classes import BEFORE_NUMBER, MINOR_WORDS

LEADER = re.compile(r"(?:[.·…_] ?){4}")  # the row of dots before a page number
_LEADER_AND_PAGE = re.compile(rf"{LEADER.pattern}[ .·…_]{{0,4}}\w{{1,4}}(?:[-–]\d+)?$")
_LEADER_REACH = 24  # characters; the longest match of _LEADER_AND_PAGE


@lru_cache(8192)
def runs_on(line: str, following: str) -> bool:
    """Whether a sentence plainly goes on: the line has no stop, and the next is in lower case."""
    first = following.partition(" ")[0]
    is_lower = starts_lower(first) if line[-1:].isalnum() else first[:1].islower()
    return is_lower and not (is_marker(first) or ends_clause(line) or line.endswith(";"))


def leads_on(line: str) -> bool:
    """Whether its last word needs another after it, as "the", "see" and "hex" do."""
    word = last_word(line).lstrip("([")
    is_open = line.endswith((",", "(", "["))
    return is_open or word in MINOR_WORDS or word in BEFORE_NUMBER or word == "See"


def has_leader(line: str) -> bool:
    """Whether it ends in a row of dots and a page number, as a line of a contents list does."""
    return bool(_LEADER_AND_PAGE.search(line[-_LEADER_REACH:]))
