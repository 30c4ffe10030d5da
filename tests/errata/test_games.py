"""Whole games in many house styles, against keys that were written with them."""

from pathlib import Path

import pytest
from errata_games import outcomes

GAMES = sorted(key.parent for key in (Path(__file__).parent / "games").glob("*/key.json"))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_no_edit_is_wrong_or_unnoticed_and_most_plain_ones_are_applied(game):
    found = list(outcomes(game))
    assert [str(each) for each in found if each.result in ("WRONG", "UNNOTICED")] == []
    plain = [each.result for each in found if each.kind == "plain"]
    assert plain.count("applied") >= 0.8 * len(plain) > 0
