"""Reads how an entry opens: its marker, the rules that it names, and its title."""

import re
from dataclasses import dataclass

from rulebinder.errata.vocabulary import LABEL, RULE_WORD, pattern, phrase
from rulebinder.text.lists import BULLET
from rulebinder.text.numbers import NUMBERS, is_unmistakable
from rulebinder.text.sentences import FINAL_STOPS, STOPS

# An addendum marks its numbers, so that is its entry on rule 6.1.
SHEET_PREFIX = re.compile(r"[A-Z]{1,2}[-–](?=\d+\.\d)")

ORDINAL = re.compile(r"\(?(\d{1,3})[.)]\)?\s{1,8}")
# What can only count the entries, when a rule or a page follows it.
_SERIAL = re.compile(r"(?:#|No\.\s?|Item\s|[A-Z]-?)\d{1,3}[.:)]?\s{1,8}(?:[-–—]\s)?|\([a-z]\)\s")
QUESTION = re.compile(rf"{phrase('sheet.question')}\s?[.:)](?!\d)")
ANSWER = re.compile(rf"{phrase('sheet.answer')}\s?[.:)](?!\d)")
COUNTER = re.compile(
    r"(?P<unit>[^\s:()][^:()\n]{0,40}?)\s?"
    r"(?:\((?P<values>[\d(][\w()+*]{0,3}(?:[-–/][\w()+*]{1,4}){1,4})\)\s?:?|:)\s{1,4}(?=\S)"
)
_COLUMN = rf"(?:(?:\w{{1,7}}[ -]){{0,2}}{phrase('sheet.column')}(?:\s?\d(?![\d.]))?)"
_PAGES = rf"[A-Z]?-?\d{{1,3}}(?!\.?\d)(?:(?:[-–]|\s(?:&|{phrase('cue.and')})\s)\d{{1,3}}(?!\.?\w))?"
PAGE = re.compile(
    rf"[(\[]?(?<!['’]){phrase('sheet.page')}\s?{_PAGES}(?:,?\s{_COLUMN})?[)\]]?[\s,:;.–—-]{{0,5}}"
)
OPENING_PAGE = re.compile(
    rf"\*?(?:\(v[\d.]{{1,6}}\)\s)?(?:{phrase('sheet.booklet')},?\s|{phrase('sheet.on_page')}\s)?{PAGE.pattern}"
)
_PAGE_TITLE = re.compile(
    rf"[\"“‘']?[^\W\d_a-z](?:[^:{FINAL_STOPS}]|\.(?=\w)){{1,90}}?"
    rf"(?=\s?:(?!\d)|\s[-–—]\s|$|\.?\s(?=[A-Z]){phrase('sheet.imperative')}\s[a-z\"“‘])"
)
_TARGETS = re.compile(
    rf"(?P<word>(?:{phrase('sheet.about')}\s)?{RULE_WORD}\s{{0,3}}|{phrase('sheet.about')}\s)?"
    rf"(?P<set>(?P<open>[\[(*])?(?P<numbers>{NUMBERS})(?(open)[\])]?))"
)
_NAMED = re.compile(
    r"(?:\w{1,12}\s)?(?:#|No\.|Nr\.)\s?\d{1,3}\b|[A-Z]\s[-–]\s{1,3}(?=[A-Z])"
    r"|\d{1,3}-\d(?:,\s\d{1,3}-\d){0,9}\s[-–]\s(?=[A-Z])|[IVX]{1,5}\.\s(?=[A-Z]\w+[.:])"
)
_GAP = re.compile(r"(?:[\s,:;–—]|-+(?=\s)|[.)](?!\.)(?=\s|$)){0,12}")
_TITLE_END = re.compile(r"\s?:(?!\d)|\s[-–—]{1,2}\s|—|--|\.\s|\s(?=[(\[])")
_LONGEST_TITLE = 90  # characters; about one printed line
_MOST_TITLE_WORDS = 10  # more are the entry's first sentence
_SMALL_WORD = 3  # letters; a title leaves such words in lower case
_MOST_CAPITALISED = 6  # words; more are a sentence full of game terms


@dataclass(frozen=True, slots=True)
class Head:
    """Ranges of a block's text. A word before the number, such as Rule, makes both a title."""

    numbers: str = ""
    number: slice | None = None
    label: str | None = None
    title: slice | None = None
    body: int = 0


def after_marker(text: str) -> int:
    marker = BULLET.match(text) or ORDINAL.match(text)
    return marker.end() if marker else 0


def read_head(text: str, listed: bool = False, bold: int = 0) -> Head | None:
    """The head of a block that opens with a rule, a page or a numbered piece.

    `listed` says that a leading "3." only counts the entries. `bold` is where bold type ends.
    """
    bullet = BULLET.match(text)
    start = bullet.end() if bullet else 0
    ordinal = ORDINAL.match(text, start) if listed else None
    serial = _SERIAL.match(text, start)
    if serial and _opens_with_target(text, serial.end()):
        ordinal = serial
    page = OPENING_PAGE.match(text, ordinal.end() if ordinal else start)
    lead = page or ordinal
    found = _TARGETS.match(text, lead.end() if lead else start)
    if found and _names_rules(text, found):
        rest = _skip_gap(text, found.end())
        end = title_end(text, rest, bold)
        body = _skip_gap(text, end) if end else rest
        if not (lead or found["word"]):
            label = found["set"] if found["open"] else None
            number = slice(*found.span("numbers"))
            return Head(found["numbers"], number, label, slice(rest, end) if end else None, body)
        if not end and (text[rest : rest + 1].islower() or ordinal):
            return Head(found["numbers"], body=start)
        return Head(found["numbers"], title=slice(start, end or found.end()), body=body)
    if _NAMED.match(text, start) and (end := _named_end(text, start)):
        return Head(title=slice(start, end), body=_skip_gap(text, end))
    if page and (end := _page_title_end(text, page.end())):
        return Head(title=slice(start, end), body=_skip_gap(text, end))
    return Head(body=start) if page else None


def _opens_with_target(text: str, start: int) -> bool:
    found = _TARGETS.match(text, start)
    return bool(OPENING_PAGE.match(text, start) or (found and is_unmistakable(found["numbers"])))


def _page_title_end(text: str, start: int) -> int | None:
    """The end of the headings that follow a page: "Page 4 - Ships, second paragraph"."""
    end = None
    while (found := _PAGE_TITLE.match(text, start)) and not pattern("sheet.verb").search(found[0]):
        if LABEL.match(text, start) or QUESTION.match(text, start):
            break
        end, start = found.end(), _skip_gap(text, found.end())
        if ":" in text[end:start]:
            break
    return end


def _named_end(text: str, start: int) -> int | None:
    named = _NAMED.match(text, start)
    assert named
    start = _skip_gap(text, named.end())
    if (
        text.endswith(("…", "..."))
        and text[start : start + 1].isupper()
        and _is_title(text[start:])
    ):
        return len(text)  # a card named after the first words of a saying
    return title_end(text, start) or (named.end() if named[0][-1].isdigit() else None)


def _skip_gap(text: str, start: int) -> int:
    gap = _GAP.match(text, start)
    return gap.end() if gap else start


def _names_rules(text: str, found: re.Match[str]) -> bool:
    """Whether the opening numbers are targets, rather than the start of a sentence."""
    numbers, after = found["numbers"], text[found.end() : found.end() + 70]
    instructs = bool(pattern("sheet.instructs").search(after) or LABEL.search(after))
    word = found["word"] or ""
    has_rule_word = bool(re.search(RULE_WORD, word))
    dotted = is_unmistakable(numbers)
    if not dotted and not has_rule_word and (word or re.search(r"\d[/–+-]\d", numbers)):
        return False
    if has_rule_word and after.startswith(",") and pattern("sheet.instructs").search(after, 0, 30):
        return True
    if re.match(r"[\s,]*[a-zß-ÿ]", after) or pattern("sheet.about").match(word):
        if (
            dotted
            and not word
            and len(text.split()) > 1
            and not pattern("sheet.measure").match(after.strip())
        ):
            return instructs or not text[found.start() : found.start() + 2].startswith("0.")
        return instructs and (dotted or has_rule_word or bool(re.match(r"[a-z]|\d{3}", numbers)))
    if dotted or has_rule_word or found["open"] == "[" or re.match(r"[a-z]?\d{3}\b", numbers):
        return True
    return bool(re.match(r"\s?:|\.\s|\s[-–—]", after))


def title_end(text: str, start: int, bold: int = 0) -> int | None:
    """Where a title that begins here ends, if one does."""
    if not text[start : start + 1].isupper() or LABEL.match(text, start):
        return None
    if QUESTION.match(text, start):
        return None
    for stop in _TITLE_END.finditer(text, start, start + _LONGEST_TITLE):
        title = text[start : stop.start()]
        if text[stop.end() : stop.end() + 1] in ("(", "[") and stop[0].isspace():
            aside = re.match(r"[(\[][^()]{0,40}[)\]]", text[stop.end() : stop.end() + 45])
            if not aside or not (LABEL.match(aside[0]) or _instructs(aside[0])):
                continue
            if title.count(" ") > 2 and not is_title_case(title) and not LABEL.match(aside[0]):
                break
        elif stop[0].startswith(".") and not is_title_case(title):
            break
        return stop.start() if _is_title(title) else None
    if start < bold < len(text) and _is_title(text[start:bold]):
        return bold
    whole = text[start : start + _LONGEST_TITLE + 1].rstrip()
    ends_sentence = whole.endswith(tuple(STOPS)) and not is_title_case(whole)
    return start + len(whole) if _is_title(whole) and not ends_sentence else None


def _instructs(text: str) -> bool:
    return bool(pattern("sheet.instructs").search(text))


def _is_title(text: str) -> bool:
    if (
        len(text) > _LONGEST_TITLE
        or len(text.split()) > _MOST_TITLE_WORDS
        or re.search(r"[\"“”„«]|\s'", text)
    ):
        return False
    if pattern("sheet.old_or_new").fullmatch(text):
        return False
    found = pattern("sheet.instructs").search(text)
    # "Wind Change" is a title; "Change to" and "Second Sentence" are not.
    named = found and found.start() > 0 and is_title_case(text) and "sentence" not in text.lower()
    return not found or bool(named)


def is_title_case(text: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d_]+", text) if len(word) > _SMALL_WORD]
    return (
        bool(words) and len(words) <= _MOST_CAPITALISED and all(word[0].isupper() for word in words)
    )
