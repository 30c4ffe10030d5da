"""What the site needs to know about the archive that it shows."""

import re
from pathlib import Path
from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict, field_validator

from rulebinder.model.stored import FORMAT


class Settings(BaseModel):
    """`rulebinder.toml`."""

    model_config = ConfigDict(extra="forbid")

    format: Literal[1] = FORMAT
    title: str = "Rulebinder"
    url: str | None = None
    shelves: list[str] = []

    @field_validator("url")
    @classmethod
    def _whole_address(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"https?://[^\s/\[\]]+(?:/\S*)?", url):
            raise ValueError("give the whole address, as in https://example.org/rules/")
        return url or None


class Originals(Protocol):
    """The sources behind the records. Both methods give None when a source is not at hand."""

    def page_image(self, work: str, file: str, page: int) -> Path | None:
        """A WebP file of the upright page that boxes are fractions of."""

    def decoded(self, work: str, file: str) -> str | None:
        """The text that a place's offsets point into."""
