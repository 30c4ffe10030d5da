"""The lines of one column become paragraphs, wherever the typography breaks them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rulebinder.layout import wording
from rulebinder.layout.geometry import Line, Rect, around
from rulebinder.layout.parts import Paragraph


@dataclass(frozen=True, slots=True)
class Setting:
    """How a column is set."""

    measure: Rect
    leading: float  # from one line to the next, in ems
    tolerance: float  # how much two lines' sizes may differ and still be one type


def setting_of(lines: Sequence[Line], scanned: bool) -> Setting:
    measure = around(lines)
    rights = sorted(line.right for line in lines)
    measure.right = rights[-1 - len(rights) // 12]  # a line or two may overshoot
    steps = [
        ((second.y - first.y) / max(first.size, second.size), wording.opens_lower(second.text))
        for first, second in pairwise(lines)
    ]
    wrapped = sorted(step for step, runs_on in steps if runs_on and 0.8 < step < 2.6)
    leading = wrapped[len(wrapped) // 2] if len(wrapped) > 1 else 1.25
    return Setting(measure, leading, 0.2 if scanned else 0.06)


def find_paragraphs(lines: Sequence[Line], setting: Setting) -> list[Paragraph]:
    groups: list[list[Line]] = []
    for index, line in enumerate(lines):
        following = lines[index + 1] if index + 1 < len(lines) else None
        if not groups or _breaks(groups[-1], line, following, setting):
            groups.append([])
        groups[-1].append(line)
    return [
        Paragraph(
            group,
            setting.measure,
            kind="item" if wording.is_bullet(group[0].tokens[0].text) else "text",
            runs_on=_is_full(group, setting.measure),
        )
        for group in groups
    ]


def _is_full(group: list[Line], measure: Rect) -> bool:
    last = group[-1]
    return measure.right - last.right < max(0.2 * measure.width, 4 * last.size)


def is_centred(line: Line, measure: Rect) -> bool:
    before, after = line.left - measure.left, measure.right - line.right
    return min(before, after) > line.size and abs(before - after) < 1.2 * line.size


def changes_type(first: Line, second: Line, tolerance: float) -> bool:
    return abs(first.size - second.size) > tolerance * max(first.size, second.size)


def _breaks(group: list[Line], line: Line, following: Line | None, setting: Setting) -> bool:
    last = group[-1]
    size = max(last.size, line.size)
    extra = (line.y - last.y) / size - setting.leading
    first_word = line.tokens[0].text
    if wording.has_leader(last.text) or extra > 0.9:
        return True
    closed = wording.ends_sentence(last.text)
    if wording.opens_lower(line.text) and not closed and not _is_short(last, line, setting, 0.4):
        return False
    if (
        wording.is_broken(last.text)
        and first_word[0].isalpha()
        and not wording.is_label(first_word)
    ):
        return False
    if extra > 0.22 + setting.tolerance / 2 or changes_type(last, line, setting.tolerance):
        return True
    if wording.is_bullet(first_word) and (
        first_word[0] in wording.BULLETS or closed or wording.is_bullet(group[0].text[0])
    ):
        return True
    if _is_display(group) != line.bold and (
        closed or _is_short(last, line, setting) or not line.bold
    ):
        return _is_display(group) is False or _is_short(last, line, setting) or closed
    if _opens_entry(group, line, setting):
        return True
    if (
        is_centred(last, setting.measure)
        and abs(last.x - line.x) < 0.5 * size
        and abs(last.left - line.left) > 0.3 * size
    ):
        return closed
    if _is_short(last, line, setting, 0.0 if closed else 0.15):
        return not (line.bold and _is_display(group) and _is_wrapped_title(last, line, setting))
    return _shifts(group, line, following, closed)


def _is_display(group: list[Line]) -> bool:
    return len(group) < 4 and all(line.bold for line in group)


def _is_wrapped_title(last: Line, line: Line, setting: Setting) -> bool:
    return not _is_short(last, line, setting, 0.25) and not wording.is_label(line.tokens[0].text)


def _is_short(last: Line, line: Line, setting: Setting, margin: float = 0.0) -> bool:
    """Whether the next line's first word would have fitted, with this share of the measure over."""
    room = setting.measure.right - last.right - margin * setting.measure.width
    return room > line.tokens[0].width + 1.2 * line.size


def _opens_entry(group: list[Line], line: Line, setting: Setting) -> bool:
    """Whether the line opens with a label, and not with a reference that happened to wrap."""
    last, (label, *rest) = group[-1], line.tokens
    closed = wording.ends_sentence(last.text)
    stands_out = label.words[0].bold and not last.words[-1].bold
    if not wording.is_label(label.text):
        return stands_out and closed and _is_short(last, line, setting, -0.05)
    if not rest:
        return stands_out and closed
    gaps = line.gaps
    hangs = gaps[0] > 0.6 * line.size and gaps[0] > 1.8 * min(gaps[1:], default=0)
    outdented = line.left < last.left - 0.5 * line.size and len(group) > 1
    in_list = wording.is_label(group[0].tokens[0].text) and wording.is_enumerator(label.text)
    capital = not rest[0].text[0].islower()
    if closed:
        return capital or hangs or in_list or outdented
    return (
        outdented
        or (line.bold and last.bold)
        or (hangs and _is_short(last, line, setting, -0.03))
        or (stands_out and capital and _is_short(last, line, setting))
    )


def _shifts(group: list[Line], line: Line, following: Line | None, closed: bool) -> bool:
    """Whether the line's left edge marks a new paragraph, by an indent or by hanging out."""
    last = group[-1]
    shift = (line.left - last.left) / line.size
    if abs(shift) < 0.5 or not closed:
        return False
    if len(group) > 1:
        return abs(shift) < 5
    # A second line may go back from an indent, or hang under a label.
    hangs = wording.is_label(last.tokens[0].text) and any(
        abs(t.left - line.left) < 0.4 * line.size for t in last.tokens[1:3]
    )
    returns = following is not None and following.left < line.left - 0.5 * line.size
    return shift > 0 and returns and not hangs
