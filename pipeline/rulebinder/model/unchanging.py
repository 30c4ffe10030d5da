"""Data classes of which a book has one for every word."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def unchanging(cls: type[T]) -> type[T]:
    """Frozen for the type checker alone: one that guards itself is several times slower to make."""
    return dataclass(slots=True, unsafe_hash=True)(cls)
