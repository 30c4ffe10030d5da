"""Figures, cropped from their pages into `corpus/figures/`."""

import shutil
from collections.abc import Callable
from math import ceil
from pathlib import Path

from rulebinder.export.names import file_name
from rulebinder.model.document import Document


def write_figures(
    document: Document, corpus: Path, picture: Callable[[Document, str, int], Path | None]
) -> None:
    """Each figure's record gains its `image`."""
    from PIL import Image

    for record in (r for r in document.records if r.kind == "figure" and r.places):
        place = record.places[0]
        if not (place.box and place.page and (page := picture(document, place.file, place.page))):
            continue
        left, top, right, bottom = place.box
        with Image.open(page) as image:
            width, height = image.size
            x, y = min(int(left * width), width - 1), min(int(top * height), height - 1)
            crop = image.crop(
                (x, y, max(ceil(right * width), x + 1), max(ceil(bottom * height), y + 1))
            )
        record.image = f"figures/{file_name(record.id)}.webp"
        (corpus / record.image).parent.mkdir(parents=True, exist_ok=True)
        crop.save(corpus / record.image, "WEBP", quality=80, method=2)


def keep_figures(document: Document, old: Path, corpus: Path) -> None:
    """Carry a work's pictures over from the last build."""
    folder = Path("figures", document.work.id)
    if (old / folder).is_dir():
        shutil.copytree(old / folder, corpus / folder)
