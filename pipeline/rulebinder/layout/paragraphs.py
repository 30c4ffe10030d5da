"""The lines of one column become paragraphs, wherever the typography breaks them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from rulebinder.geometry import text_cues
from rulebinder.geometry.shapes import Rect, TextLine, around
from rulebinder.geometry.typography import (
    FEWEST_IN_LINE,
    FLUSH,
    HEADING_TYPE,
    IN_LINE,
    NEARLY_ALL,
    SHORT_PHRASE,
)
from rulebinder.layout.parts import Prose
from rulebinder.text.hyphens import is_broken
from rulebinder.text.line_breaks import has_leader
from rulebinder.text.lists import BULLETS, is_enumerator
from rulebinder.text.sentences import ends_clause

_FIGURE_CLEARANCE = 0.7  # ems of white that text keeps over and under a picture
_WRAP_MARGIN = 4  # ems from a picture to the text that flows round it
_ONE_LINE = 1.2  # ems from one line of text to the next
_TIGHTEST_LEADING = 0.8  # ems; less is a raised mark
_LOOSEST_LEADING = 2.6  # ems; double spacing, with a little to spare
_JUSTIFIED = 0.1  # ems from the margin; ragged lines seldom end so near it
_RAG = 0.2  # of the measure, that a full line of ragged type may leave
_LONG_WORD = 4  # ems; a word so long may not have fitted
_BLANK_LINE = 0.9  # ems of extra white, which always part two paragraphs
_PARAGRAPH_SPACE = 0.22  # ems of extra white; two points in 10-point type
_BOLD_PASSAGE = 4  # lines; a heading has fewer
_CLEARLY_SHORT = 0.15  # of the measure; ragged lines leave less by chance
_FEWEST_CUT = 4  # words; a shorter line is a heading or an item
_SAME_EDGE = 0.4  # points; only justified lines end so exactly level
_WORD_ROOM = 1.2  # ems; a space, and the slack that line breakers leave
_TAB = 0.6  # ems after a label; a space is narrower
_TAB_RATIO = 1.8  # times the line's spaces; justification stretches them all alike
_DEEPEST_INDENT = 5  # ems; a larger shift is text that flows round something
_UNDER_WORD = 0.4  # ems from the start of a line to the word that it hangs under
_OVERFULL_ONE_IN = 12  # lines, at most, runs past the margin
_USUAL_LEADING = 1.25  # ems, where no sentence wraps to show it
_ROUGH_SIZE = 0.2  # of a size; OCR measures type no better
_EXACT_SIZE = 0.06  # of a size; half a point in small type
_VERY_SHORT = 0.4  # of the measure; a line that leaves so much has ended
_BEFORE_BOLD = 0.05  # of the measure; a bold opening counts even after a line that is nearly full
_BEFORE_LABEL = 0.03  # of the measure, likewise for a label that hangs


@dataclass(frozen=True, slots=True)
class ColumnSetting:
    """How a column is set."""

    measure: Rect
    leading: float  # from one line to the next, in ems
    tolerance: float  # how much two lines' sizes may differ and still be one type
    size: float  # of most of its type
    floats: Sequence[Rect] = ()
    hang: float | None = None  # in a list of terms, the left edge of each entry's later lines

    def room_after(self, line: TextLine) -> float:
        """The white that the line leaves, up to the margin or to a picture that it flows round."""
        beside = (
            f
            for f in self.floats
            if f.left > line.right - 1 and f.shared_height(line) > -_FIGURE_CLEARANCE * line.size
        )
        return min([self.measure.right, *(f.left - line.size for f in beside)]) - line.right

    def is_displaced(self, line: TextLine) -> bool:
        """Whether a picture on its left pushes the line in."""
        return any(
            -1 < line.left - f.right < _WRAP_MARGIN * line.size
            and f.right > self.measure.left
            and f.shared_height(line) > -_ONE_LINE * line.size
            for f in self.floats
        )


def setting_of(
    lines: Sequence[TextLine], scanned: bool, floats: Sequence[Rect] = ()
) -> ColumnSetting:
    measure = around(lines)
    rights = sorted(line.right for line in lines)
    measure.right = rights[-1 - len(rights) // _OVERFULL_ONE_IN]  # a line or two may overshoot
    steps = [
        ((second.y - first.y) / max(first.size, second.size), text_cues.opens_lower(second.text))
        for first, second in pairwise(lines)
    ]
    wrapped = sorted(
        step for step, runs_on in steps if runs_on and _TIGHTEST_LEADING < step < _LOOSEST_LEADING
    )
    leading = wrapped[len(wrapped) // 2] if len(wrapped) > 1 else _USUAL_LEADING
    size = median(line.size for line in lines)
    tolerance = _ROUGH_SIZE if scanned else _EXACT_SIZE
    return ColumnSetting(measure, leading, tolerance, size, floats, _hang_of(lines, measure))


def _hang_of(lines: Sequence[TextLine], measure: Rect) -> float | None:
    """A glossary opens each entry with a term at the margin, and indents the rest."""
    outer = {line for line in lines if line.left - measure.left < FLUSH * line.size}
    terms = {line for line in outer if text_cues.opens_term(line.text)}
    lefts = [
        line.left
        for above, line in pairwise(lines)
        if above in terms and line not in outer
        if line.left - measure.left < _DEEPEST_INDENT * line.size
    ]
    is_list = len(terms) > NEARLY_ALL * len(outer) and len(lefts) >= FEWEST_IN_LINE
    return median(lefts) if is_list else None


def find_paragraphs(lines: Sequence[TextLine], setting: ColumnSetting) -> list[Prose]:
    groups: list[list[TextLine]] = []
    for index, line in enumerate(lines):
        following = lines[index + 1] if index + 1 < len(lines) else None
        if not groups or _breaks(groups[-1], line, following, setting):
            groups.append([])
        groups[-1].append(line)
    return [
        Prose(
            group,
            setting.measure,
            kind="item" if text_cues.opens_item(group[0].tokens[0].text) else "text",
            flush=len(group) > 1
            and all(
                abs(setting.measure.right - line.right) < _JUSTIFIED * line.size
                for line in group[-3:]
            ),
            runs_on=setting.room_after(group[-1])
            < max(_RAG * setting.measure.width, _LONG_WORD * group[-1].size),
        )
        for group in groups
    ]


def is_centred(line: TextLine, measure: Rect) -> bool:
    before, after = line.left - measure.left, measure.right - line.right
    return min(before, after) > line.size and abs(before - after) < _ONE_LINE * line.size


def changes_type(first: TextLine, second: TextLine, tolerance: float) -> bool:
    return abs(first.size - second.size) > tolerance * max(first.size, second.size)


def _breaks(
    group: list[TextLine], line: TextLine, following: TextLine | None, setting: ColumnSetting
) -> bool:
    last = group[-1]
    # Small type may be set on the text's own leading.
    least = 0.0 if ends_clause(last.text) else setting.size
    extra = (line.y - last.y) / max(last.size, line.size, least) - setting.leading
    if has_leader(last.text) or extra > _BLANK_LINE:
        return True
    if setting.hang is not None:
        shift = (line.left - setting.hang) / line.size
        opens = shift < -IN_LINE and text_cues.opens_term(line.text)
        hangs = abs(shift) < IN_LINE and extra < _PARAGRAPH_SPACE
        if opens or (hangs and not _is_short(last, line, setting)):
            return opens
    if _runs_into(last, line, setting) and not (
        last.bold and changes_type(last, line, _ROUGH_SIZE)
    ):
        return False
    if _are_display(last, line, setting) and not changes_type(last, line, setting.tolerance):
        is_recoloured = last.words[0].colour != line.words[0].colour
        # In a narrow box, a heading has a word to a line, however wide its leading.
        if is_recoloured or (len(last.tokens) == 1 and not _is_short(last, line, setting)):
            return is_recoloured
    if extra > _PARAGRAPH_SPACE + setting.tolerance / 2 or changes_type(
        last, line, setting.tolerance
    ):
        return True
    is_field = _is_field(line) and _is_field(last)
    if is_field or _opens_item(group, line) or _opens_entry(group, line, setting):
        return True
    return _breaks_by_setting(group, line, following, setting)


def _breaks_by_setting(
    group: list[TextLine], line: TextLine, following: TextLine | None, setting: ColumnSetting
) -> bool:
    """By weight, centring, length and indent, where white and wording leave it open."""
    last = group[-1]
    closed, short = ends_clause(last.text), _is_short(last, line, setting)
    is_title = len(group) < _BOLD_PASSAGE and all(earlier.bold for earlier in group)
    if is_title and line.bold and not closed:
        return not _is_wrapped_title(group, line, setting)
    if is_title and not line.words[0].bold and _is_headline(group):
        return True
    if is_title != line.bold:
        return short or (
            closed and (last.text[-1] != ":" if is_title else not ends_clause(line.text))
        )
    if is_centred(last, setting.measure) and is_centred(line, setting.measure) and not closed:
        return abs(last.left - line.left) < IN_LINE * line.size and _is_short(
            last, line, setting, _CLEARLY_SHORT
        )
    if (
        short
        and (closed or _is_short(last, line, setting, _CLEARLY_SHORT))
        and not _is_cut_off(group)
    ):
        return not _is_narrow_measure(group, line)
    wraps = setting.is_displaced(last) != setting.is_displaced(line)
    return closed and not wraps and _shifts(group, line, following)


def _is_field(line: TextLine) -> bool:
    """A name and a value. Several of one length end level, as justified lines do."""
    is_worded = any(token.text[0].islower() for token in line.tokens)
    return ": " in line.text and line.text[-1].isdigit() and not is_worded


def _are_display(last: TextLine, line: TextLine, setting: ColumnSetting) -> bool:
    is_large = min(last.size, line.size) > HEADING_TYPE * setting.size
    return is_large and last.bold and line.bold and not ends_clause(last.text)


def _is_cut_off(group: list[TextLine]) -> bool:
    """Whether a short line must go on, because it is set to a narrower measure than the column."""
    last = group[-1]
    if ends_clause(last.text) or len(last.tokens) < _FEWEST_CUT:
        return False
    return text_cues.opens_note(group[0].tokens[0].text) or text_cues.is_dangling(
        last.tokens[-1].text
    )


def _is_headline(group: list[TextLine]) -> bool:
    """Whether bold lines are a heading even though they fill the measure."""
    first, last = group[0], group[-1]
    marked = text_cues.is_label(first.tokens[0].text) or first.text.isupper()
    return marked and last.text[-1].isalpha()


def _runs_into(last: TextLine, line: TextLine, setting: ColumnSetting) -> bool:
    """Whether the wording shows that a sentence goes on."""
    if is_broken(last.text):
        return line.text[0].isalpha() and not text_cues.is_label(line.tokens[0].text)
    if text_cues.is_torn_reference(last.text, line.text):
        return True
    if ends_clause(last.text) or not text_cues.opens_lower(line.text):
        return False
    return not _is_short(last, line, setting, _VERY_SHORT) or (
        len(last.tokens) > SHORT_PHRASE and not last.bold and not text_cues.opens_lower(last.text)
    )


def _opens_item(group: list[TextLine], line: TextLine) -> bool:
    """A dash may also be punctuation that has wrapped."""
    mark = line.tokens[0].text
    if text_cues.is_modifier(mark) and text_cues.is_modifier(group[0].tokens[0].text):
        return abs(line.left - group[0].left) < FLUSH * line.size and len(line.tokens) > 1
    if not text_cues.opens_item(mark):
        return False
    in_list = ends_clause(group[-1].text) or group[0].tokens[0].text == mark
    return mark[0] in BULLETS or in_list


def _is_narrow_measure(group: list[TextLine], line: TextLine) -> bool:
    """Justified lines that end level are full, whatever the column's width."""
    last = group[-1]
    neighbours = [*group[-2:-1], line]
    return len(last.tokens) > 2 and any(
        abs(other.right - last.right) < _SAME_EDGE and other.text[-6:] != last.text[-6:]
        for other in neighbours
    )


def _is_wrapped_title(group: list[TextLine], line: TextLine, setting: ColumnSetting) -> bool:
    last = group[-1]
    if text_cues.is_label(line.tokens[0].text):
        return False
    numbered = (
        text_cues.is_label(group[0].tokens[0].text) and last.text.isupper() == line.text.isupper()
    )
    centred = abs(last.x - line.x) < FLUSH * line.size < abs(last.left - line.left)
    return numbered or centred or not _is_short(last, line, setting, _CLEARLY_SHORT)


def _is_short(last: TextLine, line: TextLine, setting: ColumnSetting, margin: float = 0.0) -> bool:
    """Whether the next line's first word would have fitted, with this share of the measure over."""
    room = setting.room_after(last) - margin * setting.measure.width
    return room > line.tokens[0].width + _WORD_ROOM * line.size


def _opens_entry(group: list[TextLine], line: TextLine, setting: ColumnSetting) -> bool:
    """Whether the line opens with a label, and not with a reference that happened to wrap."""
    last, (label, *rest) = group[-1], line.tokens
    closed = ends_clause(last.text)
    stands_out = label.words[0].bold and not last.words[-1].bold
    if not text_cues.is_label(label.text):
        return stands_out and closed and _is_short(last, line, setting, -_BEFORE_BOLD)
    if not rest:
        return stands_out and closed
    gaps = line.gaps
    hangs = gaps[0] > _TAB * line.size and gaps[0] > _TAB_RATIO * min(gaps[1:], default=0)
    outdented = line.left < last.left - FLUSH * line.size and len(group) > 1
    outdented = outdented and setting.is_displaced(last) == setting.is_displaced(line)
    in_list = text_cues.is_label(group[0].tokens[0].text) and is_enumerator(label.text)
    capital = not rest[0].text[0].islower()
    if closed:
        return capital or hangs or in_list or outdented
    return (
        outdented
        or (in_list and capital and _is_next_mark(last.tokens[0].text, label.text))
        or (line.bold and last.bold)
        or (hangs and _is_short(last, line, setting, -_BEFORE_LABEL))
        or (stands_out and capital and _is_short(last, line, setting))
    )


def _is_next_mark(first: str, second: str) -> bool:
    """As 4. follows 3., and (b) follows (a)."""
    steps = [ord(b) - ord(a) for a, b in zip(first, second, strict=False) if a != b]
    return len(first) == len(second) and steps == [1]


def _shifts(group: list[TextLine], line: TextLine, following: TextLine | None) -> bool:
    """Whether the line's left edge marks a new paragraph, by an indent or by hanging out."""
    last = group[-1]
    shift = (line.left - last.left) / line.size
    if abs(shift) < FLUSH:
        return False
    if len(group) > 1:
        return abs(shift) < _DEEPEST_INDENT
    # A second line may go back from an indent, or hang under a label.
    hangs = text_cues.is_label(last.tokens[0].text) and any(
        abs(t.left - line.left) < _UNDER_WORD * line.size for t in last.tokens[1:3]
    )
    returns = following is not None and following.left < line.left - FLUSH * line.size
    return shift > 0 and returns and not hangs
