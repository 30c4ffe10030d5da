"""One coordinate system: the visible page, upright, from its top left."""

from dataclasses import dataclass

from rulebinder.model.place import Box

# Left, bottom, right, top in the PDF's own coordinates, where y runs upwards.
Bounds = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class UprightPage:
    visible: Bounds
    rotation: int  # degrees clockwise that bring the PDF's coordinates upright

    @property
    def size(self) -> tuple[float, float]:
        left, bottom, right, top = self.visible
        width, height = max(right - left, 1.0), max(top - bottom, 1.0)
        return (height, width) if self.rotation % 180 else (width, height)

    def box(self, bounds: Bounds) -> Box:
        """As fractions of the page, which may lie outside it."""
        left, bottom, right, top = self.visible
        width, height = max(right - left, 1.0), max(top - bottom, 1.0)
        box = (
            (bounds[0] - left) / width,
            (top - bounds[3]) / height,
            (bounds[2] - left) / width,
            (top - bounds[1]) / height,
        )
        for _ in range(self.rotation // 90) if self.rotation else ():
            box = (1 - box[3], box[0], 1 - box[1], box[2])
        return box


def area(box: Box) -> float:
    return max(box[2] - box[0], 0.0) * max(box[3] - box[1], 0.0)


def common(first: Box, second: Box) -> Box:
    """The part that two boxes share. It is inside out if they share none."""
    return (
        max(first[0], second[0]),
        max(first[1], second[1]),
        min(first[2], second[2]),
        min(first[3], second[3]),
    )


def is_empty(box: Box) -> bool:
    return box[2] < box[0] or box[3] < box[1]


def holds_centre(outer: Box, inner: Box) -> bool:
    x, y = (inner[0] + inner[2]) / 2, (inner[1] + inner[3]) / 2
    return outer[0] <= x <= outer[2] and outer[1] <= y <= outer[3]
