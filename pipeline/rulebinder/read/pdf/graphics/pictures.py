"""Which of a page's drawings are pictures, shades and rules."""

from collections.abc import Iterable

from rulebinder.model.place import enclosing
from rulebinder.read.pdf.coordinates import Bounds, common, is_empty
from rulebinder.read.pdf.graphics.drawings import THICKEST_RULE, WHITE, Drawings

# In points.
_SMALLEST_PICTURE = 8.0  # points; less is a sign in the text
_ART_REACH = 6.0  # points; the strokes of one drawing stand closer
_FEWEST_STROKES = 3  # curves; one or two are an arrow or a bracket


def find_pictures(drawings: Drawings) -> list[Bounds]:
    """Images, with their strips put together, and clusters of curves."""
    images = _images(drawings)
    clusters = _gathered(drawings.art, _ART_REACH)
    art = [bounds for bounds, strokes in clusters if strokes >= _FEWEST_STROKES]
    return [bounds for bounds in images + art if _breadth(bounds) >= _SMALLEST_PICTURE]


def find_rules(drawings: Drawings) -> list[Bounds]:
    """Some programs draw their lines as images one pixel thick."""
    drawn = [bounds for bounds in _images(drawings) if _breadth(bounds) <= THICKEST_RULE]
    return drawings.rules + drawn


def find_shades(drawings: Drawings) -> list[Bounds]:
    return [fill.bounds for fill in drawings.fills if (fill.lightness or 0) < WHITE]


def _breadth(bounds: Bounds) -> float:
    return min(bounds[2] - bounds[0], bounds[3] - bounds[1])


def _images(drawings: Drawings) -> list[Bounds]:
    images: list[Bounds] = []
    for paint in drawings.images:
        if images and _tile(images[-1], paint.bounds):
            images[-1] = enclosing([images[-1], paint.bounds])
        else:
            images.append(paint.bounds)
    return images


def _tile(first: Bounds, second: Bounds) -> bool:
    """Whether two images lie edge to edge and make one rectangle."""
    left, bottom, right, top = (abs(a - b) < 1 for a, b in zip(first, second, strict=True))
    return ((left and right) or (bottom and top)) and _touch(first, second, 1.0)


def _touch(first: Bounds, second: Bounds, reach: float) -> bool:
    grown = (first[0] - reach, first[1] - reach, first[2] + reach, first[3] + reach)
    return not is_empty(common(grown, second))


def _gathered(shapes: Iterable[Bounds], reach: float) -> list[tuple[Bounds, int]]:
    """Clusters of shapes that touch, each with its number of shapes."""
    done: list[tuple[Bounds, int]] = []
    growing: list[tuple[Bounds, int]] = []
    for shape in sorted(shapes, key=lambda bounds: bounds[1]):
        bounds, count = shape, 1
        apart: list[tuple[Bounds, int]] = []
        for cluster in growing:
            if _touch(cluster[0], bounds, reach):
                bounds, count = enclosing([bounds, cluster[0]]), count + cluster[1]
            else:
                (done if cluster[0][3] + reach < shape[1] else apart).append(cluster)
        growing = [*apart, (bounds, count)]
    return done + growing
