"""What the site needs to know about the archive that it shows."""

from pathlib import Path
from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict

from rulebinder.model.stored import FORMAT


class Settings(BaseModel):
    """`rulebinder.toml`."""

    model_config = ConfigDict(extra="forbid")

    format: Literal[1] = FORMAT
    title: str = "Rulebinder"
    url: str | None = None
    shelves: list[str] = []


class Originals(Protocol):
    """The sources behind the records. Both methods give None when a source is not at hand."""

    def page_image(self, work: str, file: str, page: int) -> Path | None:
        """A WebP file of the upright page that boxes are fractions of."""

    def decoded(self, work: str, file: str) -> str | None:
        """The text that a place's offsets point into."""
