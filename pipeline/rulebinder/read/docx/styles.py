"""Word's styles and automatic numbering."""

import re
from collections.abc import Sequence

from rulebinder.read.docx.package import DocxPackage
from rulebinder.read.markup.counting import written
from rulebinder.read.markup.zipped import Element, value, whole

_LEVELS = 9  # levels of a list; fixed by Word
_LONGEST_CHAIN = 20  # styles based on one another; a longer chain is a loop
_LONGEST_PATTERN, _LONGEST_FORMAT = 100, 20  # characters; bounds what a damaged file can ask for


class DocxStyles:
    def __init__(self, package: DocxPackage) -> None:
        parts = package.related("styles")
        self._styles = {each.get("styleId"): each for part in parts for each in part.iter("style")}
        self._defaults = [each for part in parts for each in part.iter("rPrDefault", "pPrDefault")]
        defaults = (
            key
            for key, style in self._styles.items()
            if style.get("type") == "paragraph" and style.get("default") in ("1", "true")
        )
        self._normal = next(defaults, None)

    def chain(self, style_id: str | None) -> list[Element]:
        """A style and those that it is based on, nearest first."""
        chain: list[Element] = []
        while style_id and style_id in self._styles and len(chain) < _LONGEST_CHAIN:
            chain.append(self._styles[style_id])
            style_id = value(chain[-1], "basedOn")
        return chain

    def of_paragraph(self, paragraph: Element) -> list[Element]:
        return [*self.chain(value(paragraph, "pPr/pStyle") or self._normal), *self._defaults]


def setting(owners: Sequence[Element], path: str, attribute: str = "val") -> str | None:
    """The value that the nearest of these gives."""
    return next((v for owner in owners if (v := value(owner, path, attribute)) is not None), None)


def is_on(owners: Sequence[Element], path: str) -> bool:
    return setting(owners, path) not in (None, "0", "false", "off")


class Numbering:
    """Counts the paragraphs of each list, so it must be shown them in order."""

    def __init__(self, package: DocxPackage, styles: DocxStyles) -> None:
        parts = package.related("numbering")
        self._styles = styles
        self._lists = {each.get("numId"): each for part in parts for each in part.iter("num")}
        self._schemes = {
            each.get("abstractNumId"): each for part in parts for each in part.iter("abstractNum")
        }
        self._counts: dict[Element, dict[int, int]] = {}  # lists of one scheme count together
        self._begun: set[tuple[str | None, int]] = set()

    def marker(self, owners: Sequence[Element], counts: bool = True) -> tuple[str, int]:
        """The marker and depth of a paragraph, given first in `owners`, before its styles."""
        list_id = setting(owners, "pPr/numPr/numId")
        scheme = self._scheme(list_id)
        if scheme is None:
            return "", 0
        overrides = {whole(o.get("ilvl")): o for o in self._lists[list_id].iter("lvlOverride")}
        levels = {whole(level.get("ilvl")): level for level in scheme.iter("lvl")}
        levels |= {depth: level for depth, o in overrides.items() for level in o.iter("lvl")}
        depth = _depth(owners, levels)
        if depth not in levels:
            return "", 0
        current = self._counts.setdefault(scheme, {})
        current = current if counts else dict(current)
        for each in range(depth + 1):
            restart = value(overrides.get(each), "startOverride")
            if restart is not None and (list_id, each) not in self._begun:
                self._begun.add((list_id, each))
                current.pop(each, None)
            if each not in current:
                current[each] = whole(restart or value(levels.get(each), "start"))
            elif each == depth:
                current[each] += 1
        for deeper in range(depth + 1, _LEVELS):
            if depth < whole(value(levels.get(deeper), "lvlRestart"), _LEVELS):
                current.pop(deeper, None)
        return _marker(levels, depth, current), depth + 1

    def _scheme(self, list_id: str | None) -> Element | None:
        scheme = self._schemes.get(value(self._lists.get(list_id), "abstractNumId"))
        if linked := setting(self._styles.chain(value(scheme, "numStyleLink")), "pPr/numPr/numId"):
            return self._schemes.get(value(self._lists.get(linked), "abstractNumId"))
        return scheme if list_id in self._lists else None


def _depth(owners: Sequence[Element], levels: dict[int, Element]) -> int:
    stated = setting(owners, "pPr/numPr/ilvl")
    if stated is None:
        style_ids = [owner.get("styleId") for owner in owners if owner.get("styleId")]
        linked = {value(level, "pStyle"): depth for depth, level in levels.items()}
        stated = next((str(linked[each]) for each in style_ids if each in linked), None)
    return min(max(whole(stated), 0), _LEVELS - 1)


def _marker(levels: dict[int, Element], depth: int, counts: dict[int, int]) -> str:
    own = levels[depth]
    pattern = (value(own, "lvlText") or "")[:_LONGEST_PATTERN]
    if value(own, "numFmt") == "bullet":
        return "•" if pattern.strip() else ""

    def number(match: re.Match[str]) -> str:
        each = int(match[1]) - 1
        level = levels.get(each)
        counting = value(level, ".//numFmt", "format") or value(level, ".//numFmt") or "decimal"
        legal = is_on([own], "isLgl") and counting != "decimalZero"
        return written(counts.get(each, 1), "decimal" if legal else counting[:_LONGEST_FORMAT])

    return re.sub(r"%([1-9])", number, pattern).strip()
