"""A chart whose title is set as large as the heading above it is no part of that section."""

from statistics import median

from rulebinder.model.draft import DraftRecord
from rulebinder.model.traced import Traced
from rulebinder.structure import conventions
from rulebinder.structure.line_kinds import key_of
from rulebinder.structure.prominence import SIZE_STEP


def with_charts_raised(records: list[DraftRecord]) -> list[DraftRecord]:
    """Such a chart follows the section. If it ends the section, what comes after it goes too."""
    raised = []
    for record in records:
        kept: list[DraftRecord] = []
        leaving: list[DraftRecord] = []
        children = with_charts_raised(record.children)
        for at, child in enumerate(children):
            scale = _scale(child, record)
            if scale * SIZE_STEP >= 1 and all(map(_is_trailing, children[at:])):
                leaving += children[at:]
                break
            (leaving if scale > SIZE_STEP else kept).append(child)
        for child in leaving:
            child.follows_line = None
        record.children = kept
        raised += [record, *leaving]
    return raised


def _is_trailing(child: DraftRecord) -> bool:
    return child.follows_line is None and child.kind not in ("section", "rule", "paragraph")


def _scale(chart: DraftRecord, section: DraftRecord) -> float:
    """The size of a chart's title over that of the heading, or 0 if the two are no rivals."""
    if chart.kind != "table" or section.kind != "section" or not chart.title.text:
        return 0.0
    body = next((record.body for record in section.walk() if record.body.text), section.body)
    title, heading, text = map(_size, (chart.title, section.title, body))
    # "Weather Table" belongs to "Weather", however it is set.
    ours, theirs = (set(key_of(record.title.text).split()) for record in (chart, section))
    is_named = theirs - conventions.TABLE_WORDS <= ours
    return title / heading if heading and 0 < SIZE_STEP * text < title and not is_named else 0.0


def _size(text: Traced) -> float:
    """A rule's number after a title is often set smaller, so only words count."""
    sizes = [word.size for word in text.words if word.size and word.text[0].isalpha()]
    return median(sizes) if sizes else 0.0
