"""The base class of all stored data."""

from typing import Final, Literal

from pydantic import BaseModel, ConfigDict

FORMAT: Final = 1

# A record's parts that a fix can change.
TextField = Literal["number", "title", "text", "table"]


class Stored(BaseModel):
    """A value that is written to `corpus/`. Attribute docstrings go into the JSON Schema."""

    model_config = ConfigDict(use_attribute_docstrings=True)
