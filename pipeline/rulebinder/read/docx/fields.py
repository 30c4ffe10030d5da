"""What a field shows when Word has saved no result for it."""

import re
from collections import Counter
from itertools import pairwise

from rulebinder.model.word import UNREADABLE
from rulebinder.read.characters import symbols
from rulebinder.read.docx.equations import equation_field
from rulebinder.read.markup.counting import written
from rulebinder.read.omissions import Omitted
from rulebinder.text.language import word_set

# Marks for an index or a contents list, page numbers, and others with no words of the rules.
_SILENT = word_set(
    """XE TC TA RD SET ADVANCE PRIVATE ADDIN TOC INDEX PAGE NUMPAGES SECTIONPAGES HYPERLINK
    FORMTEXT FORMCHECKBOX PRINT ASK EMBED SHAPE INCLUDEPICTURE"""
)
_ARGUMENT = re.compile(r'"([^"]*)"|(\S+)')
_LEVELS = 9  # levels of a list; fixed by Word
# How each level of Word's own lists is written: 1 counts in digits, a in letters, i in numerals.
_OUTLINE = ("I.", "A.", "1.", "a)", "(1)", "(a)", "(i)", "(a)", "(i)")
_NUMBERED = ("1)", "a)", "i)", "(1)", "(a)", "(i)", "1.", "a.", "i.")
_COUNTING = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_SWITCHED = {"alphabetic": "a", "ALPHABETIC": "A", "roman": "i", "ROMAN": "I"}


class Fields:
    """Counts the fields that number, so it must be shown them in order."""

    def __init__(self, omitted: Omitted) -> None:
        self.rank = 0  # of the heading being read, or 0 in the body
        self._omitted = omitted
        self._sequences: Counter[str] = Counter()
        self._lists: dict[str, list[int]] = {}
        self._last_rank = 0

    def shown(self, code: str, saved: str) -> str:
        """The field's text, or nothing if its `saved` result stands."""
        kind, *words = ["".join(each) for each in _ARGUMENT.findall(code)] or [""]
        kind = kind.upper()
        if kind == "SEQ" and words:
            return self._sequence(words, saved)
        if saved or not kind or kind in _SILENT:
            return ""
        if kind == "EQ":
            return self._checked(equation_field(code.strip()[2:]), code)
        if kind == "SYMBOL" and words:
            return self._checked(_symbol(words), code)
        if kind in ("AUTONUM", "AUTONUMLGL", "AUTONUMOUT", "LISTNUM"):
            self._omitted.numberings.add(f"{kind} fields")
            return self._number(kind, words)
        if kind in ("MACROBUTTON", "GOTOBUTTON", "QUOTE"):
            return " ".join(words[kind != "QUOTE" :]).partition(" \\")[0]
        return self._checked(UNREADABLE, code)

    def _checked(self, text: str, code: str) -> str:
        if text == UNREADABLE:
            self._omitted.texts["fields with no saved result"].append(code)
        return text

    def _sequence(self, words: list[str], saved: str) -> str:
        count = self._sequences[words[0]] + ("\\c" not in words)
        stated = saved.strip() or _switch(words, "r")
        self._sequences[words[0]] = count = (
            int(stated) if re.fullmatch(r"\d{1,6}", stated) else count
        )
        if saved or "\\h" in words:
            return ""
        return written(count, _COUNTING.get(_SWITCHED.get(_switch(words, "*"), ""), "decimal"))

    def _number(self, kind: str, words: list[str]) -> str:
        name = words[0] if kind == "LISTNUM" and words and words[0][:1] != "\\" else ""
        if kind == "LISTNUM":
            level = int(stated) if re.fullmatch("[1-9]", stated := _switch(words, "l")) else 1
        else:  # these go one level below the last heading that has one
            level = min(self.rank or self._last_rank + 1, _LEVELS)
            self._last_rank = self.rank or self._last_rank
        counts = self._lists.setdefault(name or kind[:7], [0] * _LEVELS)
        start = _switch(words, "s")
        count = int(start) if re.fullmatch(r"\d{1,6}", start) else counts[level - 1] + 1
        counts[level - 1 :] = [count] + [0] * (_LEVELS - level)
        if kind == "AUTONUMLGL" or name == "LegalDefault":
            return ".".join(str(max(each, 1)) for each in counts[:level]) + "." * (
                "\\e" not in words
            )
        is_outline = kind == "AUTONUMOUT" or name == "OutlineDefault"
        pattern = "1." if kind == "AUTONUM" else (_OUTLINE if is_outline else _NUMBERED)[level - 1]
        return re.sub(r"\w", lambda m: written(count, _COUNTING.get(m[0], "decimal")), pattern)


def _switch(words: list[str], letter: str) -> str:
    return next((value for word, value in pairwise(words) if word.lower() == f"\\{letter}"), "")


def _symbol(words: list[str]) -> str:
    try:
        code = int(words[0], 16 if words[0].lower().startswith("0x") else 10)
        font = _switch(words, "f")
        if "\\u" in words or code > 255 or font.lower() in ("symbol", "wingdings"):
            return symbols(chr(code), font)
        return bytes([code]).decode("cp1252")
    except (ValueError, OverflowError):
        return UNREADABLE
