"""Text and marked ranges become HTML that reads exactly as the text does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup, escape

from rulebinder.export.display.texts import ITEM, LINE

_OUTSIDE_IN = ("a", "ins", "del", "span", "s", "b", "i")


@dataclass(frozen=True, slots=True, eq=False)
class HtmlMark:
    """An element around a range of a text. An empty range gives an empty element."""

    start: int
    end: int
    tag: str
    attributes: Mapping[str, str] = field(default_factory=dict)


class HtmlLine(NamedTuple):
    start: int
    html: Markup


def inline(text: str, marks: Iterable[HtmlMark] = ()) -> Markup:
    return _render(text, list(marks), [(0, len(text))])[0]


def halves(text: str, marks: Iterable[HtmlMark], cut: int) -> list[Markup]:
    return _render(text, list(marks), [(0, cut), (cut, len(text))])


def paragraphs(text: str, marks: Iterable[HtmlMark] = ()) -> list[HtmlLine]:
    """A `<p>` for each line. A list item's marker stays text, so no browser renumbers it."""
    ranges = [match.span() for match in LINE.finditer(text)]
    items = {start: item.end() for start, end in ranges if (item := ITEM.match(text, start, end))}
    markers = [HtmlMark(start, end, "span", {"class": "rb-marker"}) for start, end in items.items()]
    lines, previous_end = [], 0
    for (start, end), html in zip(ranges, _render(text, [*markers, *marks], ranges), strict=True):
        gap = text[previous_end:start]
        classes = ["rb-item"] * (start in items) + ["rb-close"] * (gap.count("\n") == 1)
        if indent := len(gap.rpartition("\n")[2]):
            classes.append(f"rb-indent-{min((indent + 1) // 2, 3)}")
        opening = f'<p class="{" ".join(classes)}">' if classes else "<p>"
        lines.append(HtmlLine(start, Markup(f"{opening}{html}</p>\n")))
        previous_end = end
    return lines


def _render(
    text: str, marks: Sequence[HtmlMark], ranges: Sequence[tuple[int, int]]
) -> list[Markup]:
    """The HTML of each range. A mark that runs over several is opened again in each."""
    if not marks:
        return [escape(text[start:end]) for start, end in ranges]
    waiting = sorted(marks, key=lambda mark: mark.start)[::-1]
    rendered, running = [], list[HtmlMark]()
    for start, end in ranges:
        while waiting and waiting[-1].start <= end:
            running.append(waiting.pop())
        inside = [m for m in running if m.start == m.end or (m.start < end and m.end > start)]
        rendered.append(Markup("".join(_nested(text, inside, start, end))))
        running = [mark for mark in running if mark.end > end]
    return rendered


def _nested(text: str, marks: Sequence[HtmlMark], start: int, end: int) -> Iterator[str]:
    starting: dict[int, list[HtmlMark]] = defaultdict(list)
    for mark in marks:
        starting[max(mark.start, start)].append(mark)
    cuts = sorted({start, end, *starting, *(min(max(mark.end, start), end) for mark in marks)})
    opened: list[HtmlMark] = []
    for at, until in pairwise([*cuts, end]):
        wanted = [mark for mark in [*opened, *starting[at]] if mark.end > at and at < end]
        wanted.sort(key=lambda mark: _OUTSIDE_IN.index(mark.tag))
        kept = 0
        while kept < min(len(opened), len(wanted)) and opened[kept] is wanted[kept]:
            kept += 1
        yield from (_closing(opened, index) for index in reversed(range(kept, len(opened))))
        for empty in (mark for mark in starting[at] if mark.start == mark.end):
            around = [*wanted[:kept], empty]
            yield _opening(around, kept) + _closing(around, kept)
        yield from (_opening(wanted, index) for index in range(kept, len(wanted)))
        yield escape(text[at:until])
        opened = wanted


def _tag(stack: Sequence[HtmlMark], index: int) -> str:
    """A mark's tag. A link inside a link becomes a span, as HTML allows none."""
    return "span" if index and stack[0].tag == stack[index].tag == "a" else stack[index].tag


def _opening(stack: Sequence[HtmlMark], index: int) -> str:
    tag = _tag(stack, index)
    pairs = stack[index].attributes.items()
    attributes = "".join(f' {k}="{escape(v)}"' for k, v in pairs if k != "href" or tag == "a")
    return f"<{tag}{attributes}>"


def _closing(stack: Sequence[HtmlMark], index: int) -> str:
    return f"</{_tag(stack, index)}>"
