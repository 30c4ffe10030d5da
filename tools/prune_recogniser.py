"""Writes ocr/networks/pruned.npz, which makes the recogniser about twice as quick on Latin type.

    .venv/bin/python tools/prune_recogniser.py FONT_FILE...      about two minutes

The published network reads 18,000 characters, and Latin type needs about half of its hidden
channels. Mixer by mixer, this drops the channels that the others predict best, and refits the layer
after them by least squares, so that the mixer's output is near the published one on drawn lines.
Give it many faces: the package's file had 43 text fonts from Debian's fonts-urw-base35, -cmu,
-ebgaramond, -oldstandard and -linuxlibertine. Run it again whenever RapidOCR's version changes.
"""

import random
import re
import string
import sys
from collections.abc import Iterator

import cv2
import numpy as np
import onnx
from onnx import helper, numpy_helper
from PIL import Image, ImageDraw, ImageFont

from rulebinder.ocr.lines.strips import ABOVE, BELOW
from rulebinder.ocr.networks import graph_edits, sessions
from rulebinder.ocr.recognise.decode import USUAL
from rulebinder.text.dictionary import word_counts

# Channels left in each mixer. Fewer give clearly more errors in old type.
KEPT = [112, 112, 112, 128, 192, 192, 192, 192, 176, 176, 224, 352, 384]
LINES = 470
POSITIONS = 60_000  # to fit each mixer on; more change nothing
RIDGE = 3e-3  # share of a channel's variance; holds a rarely used one near its published weights
WORDS = {"eng": 8000, "deu": 1200, "fra": 1200}
CODES = "d d dd ddd 1ddd d.d d.dd dd.d +d -d d-d d:d d/d A-d Ad dA A. AA dd% #d"  # A is a capital
SIGNS = "• ½ ¼ ¾ ± × – — & * = < > † ° I II III"
MARKS = "{} " * 30 + "{}. {}, " * 4 + "{}; {}; {}: ({}) [{}] “{} {},” ‘‘{}’’ {}’s {}- {}—a {}?"
RARE_SHAPES = re.compile("f[fil]|[^a-z']")  # ligatures and accents, which are drawn more often

choice, noise = random.Random(0), np.random.default_rng(0)


def random_word(words: list[str]) -> str:
    word, code = choice.choice(words), choice.choice(CODES.split())
    kinds = {"d": string.digits, "A": string.ascii_uppercase}
    code = "".join(choice.choice(kinds.get(c, c)) for c in code)
    forms = [word, word.title(), word.upper(), code, choice.choice(SIGNS.split())]
    return choice.choice(MARKS.split()).format(*choice.choices(forms, [58, 14, 8, 17, 3]))


def smooth_noise(shape: tuple[int, ...], grain: float, size: float) -> np.ndarray:
    field = cv2.GaussianBlur(noise.standard_normal(shape, np.float32), (0, 0), grain)
    return field * np.float32(size / field.std())


def worn(grey: np.ndarray) -> np.ndarray:
    """Bent, so that few fonts stand for many; then blurred, and half the time photocopied."""
    ys, xs = np.indices(grey.shape, np.float32)
    bend = choice.uniform(0, 0.7)
    xs, ys = (side + smooth_noise(grey.shape, 5, bend) for side in (xs, ys))
    grey = cv2.remap(grey, xs, ys, cv2.INTER_LINEAR, borderValue=255)
    grey = cv2.GaussianBlur(grey, (0, 0), choice.uniform(0.5, 1.7))
    grey += smooth_noise(grey.shape, choice.uniform(0.7, 1.5), choice.uniform(0, 18))
    dark = np.quantile(grey, 0.04)
    if choice.random() < 0.5:
        return 255.0 * (grey > dark + (255 - dark) * choice.uniform(0.25, 0.7))
    return np.clip((grey - dark) * 255 / (choice.uniform(220, 255) - dark), 0, 255)


def drawn_lines(fonts: list[str]) -> Iterator[np.ndarray]:
    words = []
    for language, count in WORDS.items():
        counts = word_counts(language)
        odds = [n**0.75 * (4 if RARE_SHAPES.search(word) else 1) for word, n in counts.items()]
        words += choice.choices(list(counts), odds, k=count)
    for nth in range(LINES):
        font = ImageFont.truetype(fonts[nth % len(fonts)], 48)
        cap_height = -font.getbbox("Hd", anchor="ls")[1] * choice.uniform(0.95, 1.05)
        text = " ".join(random_word(words) for _ in range(choice.randint(3, 8)))
        features = choice.choices([[], ["onum"], ["smcp"]], [6, 3, 1])[0]
        size = int(font.getlength(text, features=features)) + 8, round((ABOVE + BELOW) * cap_height)
        image = Image.new("L", size, 255)
        start = 4, ABOVE * cap_height + choice.uniform(-1.5, 1.5)
        ImageDraw.Draw(image).text(start, text, 0, font, anchor="ls", features=features)
        grey = worn(np.asarray(image, np.float32)).astype(np.uint8)
        width = round(size[0] * USUAL.columns / cap_height * choice.uniform(0.85, 1.1))
        grey = cv2.resize(grey, (width, USUAL.rows), interpolation=cv2.INTER_AREA)
        margins = sessions.STEP, sessions.STEP + -width % sessions.STEP
        yield sessions.as_input(np.pad(grey, ((0, 0), margins), constant_values=255))


def run_between(model: onnx.ModelProto, start: str, end: str, inputs: list) -> list:
    """Runs the nodes from one tensor to another. The results have their channels last."""
    names = graph_edits.needed_for(model.graph, end, start)
    graph = helper.make_graph(
        [node for node in model.graph.node if node.output[0] in names - {start}],
        "part",
        *([helper.make_tensor_value_info(n, onnx.TensorProto.FLOAT, None)] for n in (start, end)),
        [tensor for tensor in model.graph.initializer if tensor.name in names],
    )
    part = helper.make_model(graph, opset_imports=model.opset_import, ir_version=model.ir_version)
    session = sessions.start_session(part.SerializeToString())
    return [session.run(None, {start: x})[0][0].transpose(1, 2, 0).copy() for x in inputs]


def gelu(x: np.ndarray) -> np.ndarray:
    return 0.5 * x * (1 + np.tanh(x * (0.7978846 + 0.0356774 * x * x)))


def positions(maps: list, pooled: bool = False) -> np.ndarray:
    if pooled:
        maps = [(each[:, ::2] + each[:, 1::2]).mean(axis=0) / 2 for each in maps]
    rows = np.concatenate([each.reshape(-1, each.shape[-1]) for each in maps])
    return rows[:: len(rows) // POSITIONS | 1]


def refit(hidden: np.ndarray, wanted: np.ndarray, published: np.ndarray, spread, count: int):
    """The `count` channels that best predict `wanted`, with the weights and bias that do so."""
    x, y = hidden - hidden.mean(axis=0), wanted - wanted.mean(axis=0)
    gram = (x.T @ x).astype(float)
    ridge = RIDGE * (gram.diagonal() + RIDGE * gram.diagonal().mean())
    inverse = np.linalg.inv(gram + np.diag(ridge))
    weights = inverse @ (x.T @ y + ridge[:, None] * published.T) / spread
    kept = np.ones(len(gram), bool)
    while kept.sum() > count:
        losses = np.square(weights).sum(axis=1) / np.maximum(inverse.diagonal(), 1e-30)
        least = np.where(kept, losses, np.inf).argmin()
        shares = inverse[:, least] / inverse[least, least]
        weights -= np.outer(shares, weights[least])
        inverse -= np.outer(shares, inverse[least])
        kept[least] = False
    weights = (weights * spread)[kept].astype(np.float32)
    return kept, weights.T, wanted.mean(axis=0) - hidden.mean(axis=0)[kept] @ weights


def main() -> None:
    model = onnx.load(sessions.model_path("rec"))
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    published = pruned = list(drawn_lines(sys.argv[1:]))
    start, arrays = "x", {}
    for nth, (mixer, count) in enumerate(zip(graph_edits.mixers(model.graph), KEPT, strict=True)):
        first, first_bias, second, second_bias = (
            numpy_helper.to_array(tensors[name]).squeeze() for name in mixer.weights
        )
        published, pruned = (
            run_between(model, start, mixer.source, maps) for maps in (published, pruned)
        )
        published = [
            gelu(x @ first.T + first_bias) @ second.T + second_bias + (x if mixer.shortcut else 0)
            for x in published
        ]
        hidden = [gelu(x @ first.T + first_bias) for x in pruned]
        carried = [x if mixer.shortcut else 0 for x in pruned]
        wanted = [y - x for y, x in zip(published, carried, strict=True)]
        samples = (positions(maps, bool(mixer.pool)) for maps in (hidden, wanted))
        kept, matrix, bias = refit(*samples, second, positions(published).std(axis=0), count)
        whole, scale = graph_edits.quantised(matrix)
        arrays |= {f"{nth}.kept": kept, f"{nth}.weights": whole, f"{nth}.scale": scale}
        arrays[f"{nth}.bias"] = bias
        pruned = [
            h[..., kept] @ (whole * scale) + bias + x for h, x in zip(hidden, carried, strict=True)
        ]
        published, pruned = ([x.transpose(2, 0, 1)[None] for x in m] for m in (published, pruned))
        start = mixer.last.output[0]
    np.savez_compressed(sessions.PRUNED, **arrays)


if __name__ == "__main__":
    main()
