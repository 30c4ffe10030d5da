"""A decorator for data classes that are made once for every word, and so must be quick."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def unchanging(cls: type[T]) -> type[T]:
    """A data class that only the type checker holds frozen: a frozen one is slower to make."""
    return dataclass(slots=True, unsafe_hash=True)(cls)
