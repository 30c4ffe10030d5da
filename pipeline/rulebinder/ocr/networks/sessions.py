"""Loads the two PP-OCRv6 networks from RapidOCR's wheel, and runs each on one thread."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

from rulebinder.ocr.networks import graph_edits
from rulebinder.ocr.pixels import Pixels

PRUNED = Path(__file__).with_name("pruned.npz")  # written by tools/prune_recogniser.py
STEP = 8  # the recogniser gives one guess for so many columns of pixels
_SIGNS = "‘’‚“”„–—…•†‡‰‹›€™←↑→↓↔−≤≥≠≈∞★☆●○■□▲△▼◆◇♦✓"


def text_map(grey: Pixels) -> Pixels:
    """How likely each pixel is to be in the core of a line. Sides are multiples of 32."""
    likely: Pixels = _detector().run(None, {"x": as_input(grey)})[0][0, 0]
    return likely


def character_odds(grey: Pixels, pruned: bool) -> Pixels:
    """For each step along a line 32 to 48 pixels high, the probability of each of `alphabet()`."""
    steps: Pixels = _recogniser(pruned)[0].run(None, {"x": as_input(grey)})[0][0]
    return steps


def alphabet() -> list[str]:
    """What the recogniser can read. The first entry is empty: no character at this step."""
    return _recogniser(True)[1]


def as_input(grey: Pixels) -> Pixels:
    return np.repeat((grey.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)


def model_path(name: str) -> str:
    return str(distribution("rapidocr").locate_file(f"rapidocr/models/PP-OCRv6_{name}_small.onnx"))


def start_session(model: str | bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # no two inputs have one shape
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


@cache
def _detector() -> onnxruntime.InferenceSession:
    model = onnx.load(model_path("det"))
    graph_edits.zero_vanishing_weights(model.graph)
    return start_session(model.SerializeToString())


@cache
def _recogniser(pruned: bool) -> tuple[onnxruntime.InferenceSession, list[str]]:
    model = onnx.load(model_path("rec"))
    listed = next(entry.value for entry in model.metadata_props if entry.key == "character")
    characters = ["", *listed.removesuffix("\n").split("\n"), " "]
    kept = [i for i, character in enumerate(characters) if _is_latin(character)]
    graph_edits.keep_outputs(model.graph, len(characters), kept)
    graph_edits.pool_in_place(model.graph)
    with np.load(PRUNED) as weights:
        graph_edits.rebuild_mixers(model.graph, weights if pruned else None)
    model.opset_import.append(onnx.helper.make_opsetid("com.microsoft", 1))
    return start_session(model.SerializeToString()), [characters[i] for i in kept]


def _is_latin(character: str) -> bool:
    return character <= "ž" or character in _SIGNS
