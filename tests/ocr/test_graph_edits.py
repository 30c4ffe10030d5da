"""The networks are rebuilt for speed as they load, and must still read as the published ones."""

import numpy as np
import onnxruntime
import pytest
from scanning import RULE, sheet

from rulebinder.ocr.networks import sessions


@pytest.mark.parametrize(("pruned", "most"), [(False, 0.03), (True, 0.15)])
def test_the_rebuilt_recogniser_gives_the_published_ones_odds(pruned, most):
    line = np.asarray(sheet(RULE[:1], width=880, height=48, left=8, top=4, size=34))
    published = onnxruntime.InferenceSession(sessions.model_path("rec"))
    [[expected]] = published.run(None, {"x": sessions.as_input(line)})
    characters = ["", *published.get_modelmeta().custom_metadata_map["character"].split("\n")]
    letters = sessions.alphabet()[:-1]
    odds = sessions.character_odds(line, pruned)[:, :-1]
    assert "".join(letters[i] for i in odds.argmax(axis=1)).startswith("7")
    assert np.abs(odds - expected[:, [characters.index(c) for c in letters]]).sum(1).mean() < most


def test_the_rebuilt_detector_gives_the_published_ones_map():
    page = np.asarray(sheet(width=704, height=224))
    published = onnxruntime.InferenceSession(sessions.model_path("det"))
    [[[expected]]] = published.run(None, {"x": sessions.as_input(page)})
    assert expected.max() > 0.9
    assert np.abs(sessions.text_map(page) - expected).max() < 1e-3
