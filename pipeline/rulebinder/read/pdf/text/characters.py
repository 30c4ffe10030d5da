"""What PDFium says of every character of a page, fetched a column at a time.

Five calls for each character are most of the cost of reading a PDF. Here `map` makes them, with
plain integers for pointers, so that no Python runs in between.
"""

import ctypes
from collections.abc import Callable
from itertools import repeat
from typing import Any, NamedTuple

import pypdfium2.raw as raw


class CharacterArrays(NamedTuple):
    codes: list[int]
    objects: list[int]  # the address of each one's text object, or 0
    xs: list[float]
    ys: list[float]
    rights: list[float]  # where its advance ends
    unmapped: list[int]


def _by_address(function: Any, result: Any, outputs: int = 0) -> Callable[..., int]:
    signature = ctypes.PYFUNCTYPE(
        result, ctypes.c_void_p, ctypes.c_int, *[ctypes.c_void_p] * outputs
    )
    return signature(ctypes.cast(function, ctypes.c_void_p).value or 0)


_CODE = _by_address(raw.FPDFText_GetUnicode, ctypes.c_uint)
_OBJECT = _by_address(raw.FPDFText_GetTextObject, ctypes.c_size_t)
_UNMAPPED = _by_address(raw.FPDFText_HasUnicodeMapError, ctypes.c_int)
_ORIGIN = _by_address(raw.FPDFText_GetCharOrigin, ctypes.c_int, 2)
_BOX = _by_address(raw.FPDFText_GetLooseCharBox, ctypes.c_int, 1)


def read_characters(text_page: Any) -> CharacterArrays:
    count, page = max(raw.FPDFText_CountChars(text_page), 0), ctypes.addressof(text_page.contents)

    def each(function: Callable[..., int], *outputs: Any) -> list[int]:
        return list(map(function, repeat(page), range(count), *map(slots, outputs)))

    def slots(array: Any) -> range:
        start, size = ctypes.addressof(array), ctypes.sizeof(array._type_)
        return range(start, start + size * count, size)

    xs, ys, boxes = (
        (ctypes.c_double * count)(),
        (ctypes.c_double * count)(),
        (raw.FS_RECTF * count)(),
    )
    each(_ORIGIN, xs, ys)
    each(_BOX, boxes)
    rights = [box.right for box in boxes]
    return CharacterArrays(each(_CODE), each(_OBJECT), xs[:], ys[:], rights, each(_UNMAPPED))
