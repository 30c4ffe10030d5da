"""Automatic list numbers, written out as a word processor or a browser shows them."""

from string import ascii_lowercase, ascii_uppercase

_ALPHABETS = {
    "lowerAlphabet": ascii_lowercase,
    "upperAlphabet": ascii_uppercase,
    "greekAlphabet": "αβγδεζηθικλμνξοπρστυφχψω",
}
_RAISED_LETTERS = str.maketrans(ascii_lowercase, "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖ𐞥ʳˢᵗᵘᵛʷˣʸᶻ")
_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
_NOTE_SIGNS = "*†‡§"
_LARGEST = 4000  # Roman numerals end here; a larger count is written in digits
_LONGEST_MARK = 20  # signs; bounds what a damaged file can ask for


def written(count: int, counting: str) -> str:
    """A count in a format: Word's name for one, or an alphabet. An unknown format gives digits."""
    if counting == "none":
        return ""
    if counting == "decimalZero":
        return f"{count:02}"
    if counting.startswith("0"):  # Word spells a padded format out: "001, 002, 003, ..."
        return str(count).zfill(len(counting.partition(",")[0]))
    if counting == "ordinal":
        endings = {} if count % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
        return f"{count}{endings.get(count % 10, 'th')}"
    if counting in _ALPHABETS and count > 0:
        return _lettered(count, _ALPHABETS[counting])
    if not 0 < count < _LARGEST or not counting.endswith(("Letter", "Roman")):
        return str(count)
    repeats, letter = divmod(count - 1, len(ascii_lowercase))
    text = _roman(count) if counting.endswith("Roman") else chr(ord("a") + letter) * (repeats + 1)
    return text.upper() if counting.startswith("upper") else text


def note_mark(count: int, counting: str) -> str:
    if counting == "chicago":
        repeats, sign = divmod(max(count, 1) - 1, len(_NOTE_SIGNS))
        return _NOTE_SIGNS[sign] * min(repeats + 1, _LONGEST_MARK)
    return raised_letters(written(count, counting))


def raised_letters(mark: str) -> str:
    """The mark in raised letters, so that it is not read as part of the word before it."""
    return mark.lower().translate(_RAISED_LETTERS)


def _lettered(count: int, alphabet: str) -> str:
    """A count in letters as a browser has it: aa, ab after z, where Word has aa, bb."""
    letters = ""
    while count:
        count, letter = divmod(count - 1, len(alphabet))
        letters = alphabet[letter] + letters
    return letters


def _roman(count: int) -> str:
    letters = ""
    for value, numeral in _ROMAN:
        times, count = divmod(count, value)
        letters += numeral * times
    return letters
