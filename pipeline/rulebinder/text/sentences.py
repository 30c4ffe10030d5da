"""Where sentences end. spaCy is imported only when a text is split."""

import re
from functools import cache, lru_cache
from threading import Lock
from typing import TYPE_CHECKING, Any

from rulebinder.text.capitals import OPENING_MARKS, starts_lower, starts_upper
from rulebinder.text.language import read_data
from rulebinder.text.numbers import COUNT, NUMBER

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

FINAL_STOPS = ".!?"  # without the ellipsis, which in an erratum stands for words left out
STOPS = f"{FINAL_STOPS}…"
# What may follow a stop: closing quotation marks and brackets, and a footnote's mark.
_CLOSERS = r"[\"'”’“»)\]]{0,3}(?:[⁰¹²³⁴⁵⁶⁷⁸⁹*†‡]{1,3}[)\]]?|\[\d{1,2}\])?"
SENTENCE_END = rf"[{STOPS}]{_CLOSERS}"
_SENTENCE_END = re.compile(rf"{SENTENCE_END}$")
_INNER_END = re.compile(rf"[{FINAL_STOPS}](?=\s|$)")
_SURE_END = re.compile(rf"[a-z]{{4}}[{FINAL_STOPS}](?= +[A-Z])")  # a shorter word may be cut short
_COLON_END = re.compile(rf":{_CLOSERS}$")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_LIST_LABEL = re.compile(rf"[(\[]?(?:{NUMBER}|{COUNT})[)\]]?\.|[*†‡]+")
_LONGEST_WORD = 40  # characters; only this much of a text's end is searched
_LONGEST_ELLIPSIS = 6  # stops; a longer row is a leader, which ends no sentence
_LONGEST_ASIDE = 400  # characters; a bracket that stays open for longer has lost its partner
_STARTS, _UNDECIDED, _CONTINUES = 1, 0, -1  # spaCy's values of SENT_START
_LOADING = Lock()  # two threads would each build a pipeline


def last_word(text: str) -> str:
    return text[-_LONGEST_WORD:].rpartition(" ")[2]


def ends_sentence(text: str) -> bool:
    """Whether a word or a line ends with a stop, other than that of an abbreviation like "e.g."."""
    return _ends_sentence(last_word(text))


def ends_clause(text: str) -> bool:
    """Whether it ends a sentence, or ends with a colon."""
    return ends_sentence(text) or bool(_COLON_END.search(last_word(text)))


def first_end(text: str, start: int = 0) -> int | None:
    """The offset of the stop of the first sentence that ends after `start`. It needs no spaCy."""
    ends = _INNER_END.finditer(text, start)
    return next((end.start() for end in ends if ends_sentence(text[: end.end()])), None)


def has_inner_end(line: str) -> bool:
    """Whether a sentence surely ends in a line and another begins, as is never so in a title."""
    return any(ends_sentence(line[: found.end()]) for found in _SURE_END.finditer(line))


@lru_cache(8192)
def _ends_sentence(word: str) -> bool:
    return bool(_SENTENCE_END.search(word)) and _may_end(word) is not False


def _may_end(word: str) -> bool | None:
    """Whether an abbreviation may end a sentence. None for any other word."""
    word = word.lstrip(OPENING_MARKS)
    is_acronym = word[1:].isupper() and word[:-1].isalpha()  # DR. is a die roll, and Dr. a doctor
    may_end = _abbreviations().get(word.lower())
    return may_end if may_end is None else may_end or is_acronym


@cache
def _abbreviations() -> dict[str, bool]:
    lines = (line for line in read_data("abbreviations.txt").splitlines() if line[:1] != "#")
    return {word.rstrip("*"): word.endswith("*") for line in lines for word in line.split()}


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Start and end of each sentence, without the space around it.

    A line break ends a sentence, so each list item has its own, with its label. A stop inside
    brackets ends none, unless the bracket closes there.
    """
    with _LOADING:
        pipeline = _pipeline()
    return [
        (start := line.start() + sentence.start_char, start + len(sentence.text.rstrip()))
        for line in _LINE.finditer(text)
        for sentence in pipeline(pipeline.tokenizer(line[0])).sents
    ]


@cache
def _pipeline() -> "Language":
    """A blank pipeline, whose tokenizer splits only stops and closers off words."""
    import spacy
    from spacy.attrs import IS_PUNCT  # type: ignore[import-not-found]
    from spacy.language import Language
    from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]
    from spacy.vocab import Vocab

    # The sentencizer keeps "punctuation" with the stop before it. Opening marks must not count.
    trails = re.compile(rf"{_CLOSERS}|\s+").fullmatch
    pipeline = spacy.blank(
        "xx", vocab=Vocab(lex_attr_getters={IS_PUNCT: lambda t: bool(trails(t))})
    )
    suffix = rf"(?<=[{STOPS}])(?=.){_CLOSERS}$|(?<![{STOPS}]{{{_LONGEST_ELLIPSIS}}})[{STOPS}]$"
    pipeline.tokenizer = Tokenizer(pipeline.vocab, suffix_search=re.compile(suffix).search)
    Language.component("rulebinder_false_starts", func=_rule_out_false_starts)
    pipeline.add_pipe("rulebinder_false_starts")
    pipeline.add_pipe("sentencizer", config={"punct_chars": list(STOPS)})
    return pipeline


def _rule_out_false_starts(doc: "Doc") -> "Doc":
    """Marks the tokens at which no sentence starts. The sentencizer decides for the rest."""
    import numpy

    line, before, aside_end, is_label = doc.text, "", 0, False
    marks = {0: _STARTS}  # by offset
    for found in re.finditer(r"\S+", line):
        word, at = found[0], found.start()
        if before and not is_label and at > aside_end and _may_start(word, before):
            # A star after a space opens a note. The sentencizer would keep it with the stop.
            marks[at] = _STARTS if word[0] in "*†‡" and ends_sentence(before) else _UNDECIDED
        opens = at in marks and (not before or ends_sentence(before))
        before, is_label = word, opens and bool(_LIST_LABEL.fullmatch(word))
        if "(" in word:
            opened = at + word.rindex("(")
            aside_end = max(aside_end, line.find(")", opened, opened + _LONGEST_ASIDE))
    # Setting `is_sent_start` token by token takes quadratic time.
    column: Any = numpy.array([marks.get(token.idx, _CONTINUES) for token in doc])
    return doc.from_array("SENT_START", column.astype("uint64"))


def _may_start(word: str, before: str) -> bool:
    if starts_lower(word) or word.lstrip(OPENING_MARKS).startswith((".", ",", ";", ")")):
        return False
    may_end = _may_end(before)
    return may_end is None or (may_end and starts_upper(word))
