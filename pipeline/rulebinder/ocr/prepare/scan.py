"""A scan made ready to read: upright, level, evenly lit, and with letters of a known size."""

import math
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from rulebinder.ocr.pixels import Pixels, Rect, blobs, brush, ink_level, resized
from rulebinder.ocr.prepare.load import MOST_PIXELS, Sheet, upright

_LETTER_RANGE = 15.0, 22.0  # pixels; smaller letters are enlarged and larger ones reduced
_MOST_SKEW = 15.0  # degrees
_FAINTEST_INK = 200
FAINT_INK = 210  # the strokes of the smallest type are never black


@dataclass(slots=True)
class Scan:
    grey: Pixels
    flat: Pixels  # only the strokes, dark on white, whatever the lighting or tint behind them
    colour: Pixels  # a small copy
    letter: float  # the height of the usual letter in pixels, about half an em
    dpi: float
    skew: float
    to_sheet: Pixels  # maps a pixel to fractions of the sheet before it was levelled

    def ink(self) -> Pixels:
        return self.flat <= min(ink_level(self.flat[::3, ::3]), _FAINTEST_INK)

    def margin(self, rect: Rect) -> float:
        """How far a rectangle is from the sheet's nearest edge, in pixels."""
        left, top, right, bottom = rect
        middle, centre = (top + bottom) / 2, (left + right) / 2
        points = [(left, middle, 1), (right, middle, 1), (centre, top, 1), (centre, bottom, 1)]
        on_sheet = np.array(points) @ self.to_sheet.T
        return float((np.minimum(on_sheet, 1 - on_sheet) * self.grey.shape[::-1]).min())


def prepare(sheet: Sheet, turn: int, skew: float | None = None) -> Scan:
    """The sheet turned by `turn`, then levelled by `skew` or by what its lines suggest."""
    image = upright(sheet.image, turn, 0)
    grey = np.asarray(image.convert("L"))
    letters = _letters(grey)
    letter = _usual_height(letters) or sheet.dpi / 15
    skew = _skew(letters, letter) if skew is None else skew
    scale = min(max(letter, _LETTER_RANGE[0]), _LETTER_RANGE[1]) / letter
    scale = min(scale, math.sqrt(MOST_PIXELS / grey.size))
    if scale < 1:
        grey = resized(grey, grey.shape[1] * scale, grey.shape[0] * scale)
    level, to_sheet = _levelled(grey, skew, max(scale, 1))
    letter *= scale
    small = np.asarray(image.reduce(max(1, round(letter / scale / 4))).convert("RGB"))
    colour, _ = _levelled(small, skew, 1)
    return Scan(
        level, dark_strokes(level, letter), colour, letter, sheet.dpi * scale, skew, to_sheet
    )


def dark_strokes(grey: Pixels, letter: float) -> Pixels:
    """Each pixel over the brightness around it, so that shadows and tints become white."""
    behind = cv2.morphologyEx(
        cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, brush(2 * letter, 2 * letter)
    )
    # Where the page is nearly black, a ratio would turn grain into strokes.
    lift = cv2.subtract(np.full_like(behind, 70), behind)
    return cv2.divide(cv2.add(grey, lift), cv2.add(behind, lift), scale=265)


def _letters(grey: Pixels) -> Pixels:
    """The left, top, width and height of each blob that could be a letter."""
    step = max(1, round(max(grey.shape) / 2400))
    small = resized(grey, grey.shape[1] / step, grey.shape[0] / step) if step > 1 else grey
    flat = dark_strokes(small, max(small.shape) / 100)
    stats = blobs(flat <= min(ink_level(flat[::2, ::2]), _FAINTEST_INK))[1]
    short, long = stats[:, 2:4].min(axis=1), stats[:, 2:4].max(axis=1)
    likely = (
        (short >= 3) & (long < 6 * short) & (stats[:, 4] >= 9) & (short < max(small.shape) / 12)
    )
    letters: Pixels = _without_dots(stats[likely])[:, :4] * step
    return letters


def _without_dots(stats: Pixels) -> Pixels:
    """The dots of leaders or of a coarse tint can outweigh the letters, and pass for the type."""
    width, height, area = stats[:, 2:].T
    dots = (area > 0.6 * width * height) & (width < 1.5 * height) & (height < 1.5 * width)
    dots &= height < 0.4 * (_usual_height(stats[~dots]) or 0)
    return stats[~dots] if height[dots].sum() > 0.3 * height.sum() else stats


def _usual_height(letters: Pixels) -> float | None:
    """Blobs count by their height, so that specks and the dots of a tint count for little."""
    if len(letters) < 5:
        return None
    heights = np.sort(letters[:, 3])
    weight = np.cumsum(heights)
    return float(heights[np.searchsorted(weight, weight[-1] / 2)])


def _skew(letters: Pixels, letter: float) -> float:
    """The angle at which the letters fall most sharply into rows, or into columns if sideways."""
    letters = letters[(letters[:, 3] > letter / 2) & (letters[:, 3] < letter * 2)]
    if len(letters) < 20:
        return 0.0
    # Whole-pixel positions would line up best at 0 degrees, so they are shaken a little.
    shake = np.random.default_rng(0).random((2, len(letters)))
    left, top = letters[:, 0] + shake[0], letters[:, 1] + shake[1]
    views = (left, top + letters[:, 3], 1), (top, left + letters[:, 2], -1)

    def sharpness(degrees: float, view: int) -> float:
        along, across, sign = views[view]
        height = (across - sign * along * math.tan(math.radians(degrees))) * 10 / letter
        height -= height.min()
        # Rows are counted in narrow slabs, or the lines of two columns would be made to meet.
        rows = height + (along // (25 * letter)) * (height.max() + 20)
        peaks = np.convolve(np.bincount(rows.astype(int)), [-1, -2, -2, 1, 4, 4, 1, -2, -2, -1])
        return float(np.square(peaks).sum())

    angles = np.arange(-_MOST_SKEW, _MOST_SKEW + 0.1, 0.5).tolist()
    rough, view = max(product(angles, (0, 1)), key=lambda pair: sharpness(*pair))
    near = rough + np.linspace(-0.6, 0.6, 25)
    scores = np.array([sharpness(angle, view) for angle in near])
    excess = np.maximum(scores - (scores.max() + scores.mean()) / 2, 1e-9)
    best = float(np.average(near, weights=excess))
    worth_it = abs(best) >= 0.07 and (abs(best) < 2 or scores.max() > 1.5 * sharpness(0, view))
    return round(best, 2) if worth_it else 0.0


def _levelled(image: Pixels, skew: float, scale: float) -> tuple[Pixels, Pixels]:
    """Rotated and enlarged in one step, on the same growing canvas as `sheet.upright`."""
    height, width = image.shape[:2]
    matrix = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), skew, scale)
    size = np.rint(np.abs(matrix[:, :2]) @ (width, height)).astype(int)
    matrix[:, 2] += (size - (width, height)) / 2
    if skew or scale != 1:
        paper = np.percentile(image[::8, ::8], 75, axis=(0, 1))
        image = cv2.warpAffine(
            image, matrix, size.tolist(), flags=cv2.INTER_CUBIC, borderValue=paper.tolist()
        )
    return image, cv2.invertAffineTransform(matrix) / [[width], [height]]
