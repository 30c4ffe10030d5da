"""Every word that OCR read, with its box, confidence and rival reading."""

from pathlib import Path

from rulebinder.export.data.csv_files import read_frame
from rulebinder.model.draft import Draft

COLUMNS = {
    "record": ("string", "The record that holds the word."),
    "word": ("string", "The word as printed."),
    "read": ("string", "The word as the engines gave it."),
    "rival": ("string", "The other engine's reading, when it differs."),
    "confidence": ("number", "From 0 to 1."),
    "doubtful": ("boolean", "Whether a person should look at it."),
    "file": ("string", "The source file."),
    "page": ("integer", "The page of that file, from 1."),
    **{
        edge: ("number", f"The {edge} of its box, as a fraction of the upright page.")
        for edge in ("left", "top", "right", "bottom")
    },
}


def word_rows(draft: Draft) -> list[list[str]]:
    return [
        [
            *(record.id, word.text, word.read, word.rival or "", f"{word.confidence:.3f}"),
            *(str(word.doubtful).lower(), word.place.file, str(word.place.page)),
            *(f"{edge:.4f}" for edge in word.box),
        ]
        for record in draft.walk()
        for _, text in record.texts()
        for word in text.words
        if word.confidence is not None
    ]


def words_file(work_id: str) -> str:
    return f"words/{work_id}.csv"


def read_words(corpus: Path, work_id: str) -> list[list[str]]:
    """The rows that the last build wrote, if it wrote any and they can be read."""
    try:
        frame = read_frame(corpus / words_file(work_id))[list(COLUMNS)]
    except (OSError, ValueError, KeyError):
        return []
    return [list(row) for row in frame.itertuples(index=False)]
