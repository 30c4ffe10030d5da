"""Makes an image ready to read: upright, level, evenly lit, and with letters of a known size."""

import math
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from rulebinder.ocr.pixels import PixelBox, Pixels, blobs, brush, ink_level, resized
from rulebinder.ocr.prepare.load import MAX_PIXELS, LoadedImage, upright

_LETTER_RANGE = 15.0, 22.0  # pixels; smaller letters are enlarged and larger ones reduced
_MAX_SKEW = 15.0  # degrees; a page is seldom laid on the glass more crookedly
_ROUGH_ANGLES = np.arange(-_MAX_SKEW, _MAX_SKEW + 0.1, 0.5).tolist()  # degrees; tried first
_FINE_ANGLES = np.linspace(-0.6, 0.6, 25)  # degrees; tried round the best of those
_PALEST_INK = 200  # grey level; on a blank page Otsu's threshold would be higher
FAINT_INK = 210  # grey level; the strokes of the smallest type are never black
_LETTERS_TO_AN_INCH = 15  # for a page with no letters to measure: those of 10-point type
_DARKEST_GROUND = 70  # grey level; a darker ground is raised to this
_WHITE = 265  # grey level; above 255, so that the paper's grain becomes white
_MEASURING_SIDE = 2400  # pixels; enough to measure letters, so a larger image is reduced
_MIN_LETTER_SIDE = 3  # pixels; a thinner blob is a speck or a hairline
_MAX_LETTER_ASPECT = 6  # long side over short; a longer blob is a rule
_MAX_LETTER_SHARE = 1 / 12  # of the page's long side; a larger blob is a picture
_MIN_DOT_FILL = 0.6  # share of its box; a disc fills 0.79
_MAX_DOT_ASPECT = 1.5  # long side over short; a dot is round
_MAX_DOT_HEIGHT = 0.4  # letter heights; a small o is higher
_MAX_DOT_SHARE = 0.3  # of all blobs' heights; with more, dots would set the letter height
_MIN_LETTERS_FOR_HEIGHT = 5  # fewer may all be specks
_MIN_LETTERS_FOR_SKEW = 20  # fewer fall into rows by chance
_SLAB_WIDTH = 25  # letter heights; about one column
_MIN_SKEW = 0.07  # degrees; less moves a line's end by under three pixels
_USUAL_SKEW = 2  # degrees; more needs `_MIN_SKEW_GAIN` as evidence
_MIN_SKEW_GAIN = 1.5  # sharpness over that of the page as it lies


@dataclass(slots=True)
class Scan:
    grey: Pixels
    flat: Pixels  # only the strokes, dark on white, whatever the lighting or tint behind them
    colour: Pixels  # a small copy
    letter: float  # the height of the usual letter in pixels, about half an em
    dpi: float
    skew: float
    to_sheet: Pixels  # maps a pixel to fractions of the image before it was levelled

    def ink(self) -> Pixels:
        return self.flat <= min(ink_level(self.flat[::3, ::3]), _PALEST_INK)

    def margin(self, rect: PixelBox) -> float:
        """How far a rectangle is from the image's nearest edge, in pixels."""
        left, top, right, bottom = rect
        middle, centre = (top + bottom) / 2, (left + right) / 2
        points = [(left, middle, 1), (right, middle, 1), (centre, top, 1), (centre, bottom, 1)]
        on_sheet = np.array(points) @ self.to_sheet.T
        return float((np.minimum(on_sheet, 1 - on_sheet) * self.grey.shape[::-1]).min())


def prepare(source: LoadedImage, turn: int, skew: float | None = None) -> Scan:
    """The image turned by `turn`, then levelled by `skew` or by what its lines suggest."""
    image = upright(source.image, turn, 0)
    grey = np.asarray(image.convert("L"))
    letters = _letter_boxes(grey)
    letter = _usual_height(letters) or source.dpi / _LETTERS_TO_AN_INCH
    skew = _skew(letters, letter) if skew is None else skew
    scale = min(max(letter, _LETTER_RANGE[0]), _LETTER_RANGE[1]) / letter
    scale = min(scale, math.sqrt(MAX_PIXELS / grey.size))
    if scale < 1:
        grey = resized(grey, grey.shape[1] * scale, grey.shape[0] * scale)
    level, to_sheet = _levelled(grey, skew, max(scale, 1))
    letter *= scale
    small = np.asarray(image.reduce(max(1, round(letter / scale / 4))).convert("RGB"))
    colour, _ = _levelled(small, skew, 1)
    return Scan(
        level, dark_strokes(level, letter), colour, letter, source.dpi * scale, skew, to_sheet
    )


def dark_strokes(grey: Pixels, letter: float) -> Pixels:
    """Each pixel over the brightness around it, so that shadows and tints become white."""
    behind = cv2.morphologyEx(
        cv2.blur(grey, (3, 3)), cv2.MORPH_CLOSE, brush(2 * letter, 2 * letter)
    )
    # Where the page is nearly black, a ratio would turn grain into strokes.
    lift = cv2.subtract(np.full_like(behind, _DARKEST_GROUND), behind)
    return cv2.divide(cv2.add(grey, lift), cv2.add(behind, lift), scale=_WHITE)


def _letter_boxes(grey: Pixels) -> Pixels:
    """The left, top, width and height of each blob that could be a letter."""
    step = max(1, round(max(grey.shape) / _MEASURING_SIDE))
    small = resized(grey, grey.shape[1] / step, grey.shape[0] / step) if step > 1 else grey
    flat = dark_strokes(small, max(small.shape) / 100)
    stats = blobs(flat <= min(ink_level(flat[::2, ::2]), _PALEST_INK))[1]
    short, long = stats[:, 2:4].min(axis=1), stats[:, 2:4].max(axis=1)
    likely = (
        (short >= _MIN_LETTER_SIDE)
        & (long < _MAX_LETTER_ASPECT * short)
        & (stats[:, 4] >= _MIN_LETTER_SIDE**2)
        & (short < _MAX_LETTER_SHARE * max(small.shape))
    )
    letters: Pixels = _without_dots(stats[likely])[:, :4] * step
    return letters


def _without_dots(stats: Pixels) -> Pixels:
    """The blobs without the dots of leaders or tints, where those could pass for the type."""
    width, height, area = stats[:, 2:].T
    dots = (
        (area > _MIN_DOT_FILL * width * height)
        & (width < _MAX_DOT_ASPECT * height)
        & (height < _MAX_DOT_ASPECT * width)
    )
    dots &= height < _MAX_DOT_HEIGHT * (_usual_height(stats[~dots]) or 0)
    return stats[~dots] if height[dots].sum() > _MAX_DOT_SHARE * height.sum() else stats


def _usual_height(letters: Pixels) -> float | None:
    """The median height. Blobs weigh by their height, so that specks count for little."""
    if len(letters) < _MIN_LETTERS_FOR_HEIGHT:
        return None
    heights = np.sort(letters[:, 3])
    weight = np.cumsum(heights)
    return float(heights[np.searchsorted(weight, weight[-1] / 2)])


def _skew(letters: Pixels, letter: float) -> float:
    """The angle at which the letters fall most sharply into rows, or into columns if sideways."""
    letters = letters[(letters[:, 3] > letter / 2) & (letters[:, 3] < letter * 2)]
    if len(letters) < _MIN_LETTERS_FOR_SKEW:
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
        rows = height + (along // (_SLAB_WIDTH * letter)) * (height.max() + 20)
        peaks = np.convolve(np.bincount(rows.astype(int)), [-1, -2, -2, 1, 4, 4, 1, -2, -2, -1])
        return float(np.square(peaks).sum())

    rough, view = max(product(_ROUGH_ANGLES, (0, 1)), key=lambda pair: sharpness(*pair))
    near = rough + _FINE_ANGLES
    scores = np.array([sharpness(angle, view) for angle in near])
    excess = np.maximum(scores - (scores.max() + scores.mean()) / 2, 1e-9)
    best = float(np.average(near, weights=excess))
    worth_it = abs(best) >= _MIN_SKEW and (
        abs(best) < _USUAL_SKEW or scores.max() > _MIN_SKEW_GAIN * sharpness(0, view)
    )
    return round(best, 2) if worth_it else 0.0


def _levelled(image: Pixels, skew: float, scale: float) -> tuple[Pixels, Pixels]:
    """Rotated and enlarged in one step, on the same growing canvas as `load.upright`."""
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
