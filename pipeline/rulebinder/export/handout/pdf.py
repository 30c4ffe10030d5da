"""Sets a hand-out with Typst. The book's words reach `handout.typ` as JSON, never as markup."""

import hashlib
import json
import unicodedata
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import typst

from rulebinder.export.handout.character_codes import UNSHOWABLE, characters_of, coded, named
from rulebinder.export.handout.model import COLOURS, Handout, Picture, Pictures, Run, Written
from rulebinder.export.handout.pictures import jpeg_of
from rulebinder.model.errors import SourceError
from rulebinder.model.ids import digest

_TEMPLATE = Path(__file__).with_name("handout.typ")
_PROBE = b'#for each in json("data.json") [#each ]'
_LAST_LATIN = "\N{LATIN SMALL LETTER LONG S}"  # the text's font has every letter up to here


def write_pdf(handout: Handout, corpus: Path) -> Written:
    """Typesets a hand-out. The machine's fonts are used only when Typst's own lack a character."""
    characters = characters_of(handout)
    rare = sorted(
        c for c in characters if c > _LAST_LATIN and _is_drawn(c) and not UNSHOWABLE.match(c)
    )
    fonts = _own_fonts()
    if lacking := _lacking(rare, fonts):
        fonts = typst.Fonts()
        lacking = _lacking(lacking, fonts)
    handout = coded(handout, [*lacking, *filter(UNSHOWABLE.match, characters)])
    files = {"main.typ": _TEMPLATE.read_bytes(), "data.json": _as_json(handout)}
    files |= {_name(picture): jpeg_of(picture, corpus) for picture in _pictures(handout)}
    try:
        data = _compile(files, fonts, "1.7")
    except typst.TypstError as error:
        remedy = "Export it to Word instead, and report this fault."
        raise SourceError(handout.title, f"Typst stopped: {error.message}", remedy) from error
    notice = (
        f"{handout.title}: no font here has {named(lacking)}, so the PDF gives their numbers. "
        "Install a font that has them, such as Noto, or export to Word."
    )
    return Written(data, [notice] * bool(lacking))


def fingerprint(handout: Handout, corpus: Path) -> str:
    """Changes with all that the PDF is made from, but the machine's fonts."""
    summary = hashlib.sha256(_as_json(handout) + version("typst").encode())
    code = [_TEMPLATE, *sorted(_TEMPLATE.parent.glob("*.py"))]
    for file in (*code, *(corpus / picture.file for picture in _pictures(handout))):
        summary.update(file.read_bytes())
    return summary.hexdigest()


def _is_drawn(character: str) -> bool:
    """Whether a character needs a glyph. Spaces and joiners do not."""
    return unicodedata.category(character) not in ("Cf", "Zs", "Zl", "Zp")


def _lacking(characters: Sequence[str], fonts: typst.Fonts) -> list[str]:
    """The characters that the fonts lack. Typst reports them only when it is asked for PDF/A."""
    if not characters:
        return []
    try:
        _compile({"main.typ": _PROBE, "data.json": json.dumps(characters).encode()}, fonts, "a-2b")
    except typst.TypstError as error:
        if quoted := {each for each in characters if f'`"{each}"`' in error.diagnostic}:
            return [*sorted(quoted), *_lacking([c for c in characters if c not in quoted], fonts)]
        if half := len(characters) // 2:
            return _lacking(characters[:half], fonts) + _lacking(characters[half:], fonts)
        return list(characters)
    return []


def _compile(
    files: dict[str, bytes], fonts: typst.Fonts, standard: Literal["1.7", "a-2b"]
) -> bytes:
    """Compiles in a folder that holds only these files, so that Typst can read no others."""
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        main = Path(folder, "main.typ")
        return typst.compile(main, font_paths=fonts, pdf_standards=standard, timestamp=0)


@cache
def _own_fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False)


def _pictures(handout: Handout) -> list[Picture]:
    rows = (block.pictures for block in handout.blocks() if isinstance(block, Pictures))
    return [picture for row in rows for picture in row]


def _name(picture: Picture) -> str:
    return f"{digest(picture.file, picture.top, length=16)}.jpg"


def _as_json(handout: Handout) -> bytes:
    def described(value: Any) -> object:
        if isinstance(value, Run) and value == Run(value.text):
            return value.text
        own = {field.name: getattr(value, field.name) for field in fields(value)}
        return own | {"file": _name(value)} if isinstance(value, Picture) else own

    return json.dumps({"colours": COLOURS, "handout": handout}, default=described).encode()
