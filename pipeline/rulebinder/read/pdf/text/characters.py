"""What PDFium says of the characters of a page, one property at a time.

Calls for each character are most of the cost of reading a PDF. Here `map` makes them, and ctypes
converts no arguments, so that no Python runs in between.
"""

import ctypes
from collections.abc import Callable
from functools import partial
from itertools import repeat
from typing import Any, NamedTuple

import pypdfium2.raw as raw


class CharacterArrays(NamedTuple):
    codes: list[int]
    xs: list[float]
    ys: list[float]
    rights: list[float]  # where its advance ends
    object_at: Callable[[int], int]  # the address of a character's text object, or 0
    is_unmapped: Callable[[int], int]


def _unchecked(function: Any, result: Any) -> Callable[..., int]:
    """The function without declared argument types. It must be given pointers and ints."""
    pointer = ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)
    pointer.argtypes = None  # type: ignore[assignment]
    return pointer


_CODE = _unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint)
_OBJECT = _unchecked(raw.FPDFText_GetTextObject, ctypes.c_size_t)
_UNMAPPED = _unchecked(raw.FPDFText_HasUnicodeMapError, ctypes.c_int)
_ORIGIN = _unchecked(raw.FPDFText_GetCharOrigin, ctypes.c_int)
_BOX = _unchecked(raw.FPDFText_GetLooseCharBox, ctypes.c_int)
_Box = ctypes.c_float * 4  # left, top, right, bottom


def read_characters(text_page: Any) -> CharacterArrays:
    count, page = max(raw.FPDFText_CountChars(text_page), 0), ctypes.byref(text_page.contents)

    def each(function: Callable[..., int], *outputs: Any) -> list[int]:
        return list(map(function, repeat(page), range(count), *map(slots, outputs)))

    def slots(array: Any) -> Any:
        offsets = range(0, ctypes.sizeof(array), ctypes.sizeof(array._type_))
        return map(ctypes.byref, repeat(array), offsets)

    xs, ys, boxes = (ctypes.c_double * count)(), (ctypes.c_double * count)(), (_Box * count)()
    each(_ORIGIN, xs, ys)
    each(_BOX, boxes)
    rights = (ctypes.c_float * (4 * count)).from_buffer(boxes)[2::4]
    return CharacterArrays(
        each(_CODE), xs[:], ys[:], rights, partial(_OBJECT, page), partial(_UNMAPPED, page)
    )
