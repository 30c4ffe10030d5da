"""Mends misread words and codes, by the book's own vocabulary and the shapes of its codes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rulebinder.correct.code_shapes import Shapes, is_code, look_alikes, shape
from rulebinder.correct.data_files import table
from rulebinder.correct.reread.readings import (
    ScannedWord,
    Verdict,
    confirmed,
    doubted,
    plain_dashes,
)
from rulebinder.correct.word_list import LONGEST_WORD, WordList
from rulebinder.model.passage import cased_like

_NUMERAL = re.compile(r"[IVXL]+|[ivx]+")  # a number, which no word list can judge
_SURE = 0.995  # OCR's confidence, above which a word with no rival stands
_LEAST_USES = 2  # in the book; one use may be a misreading too
_SHORTEST_WITHOUT_RIVAL = 5  # letters; a shorter word has too many look-alikes
_LONGEST_RESULT = 3  # characters of a code such as 1D or DE2
_USE_LEAD = 3  # times as many sure uses as the reading that is replaced


def judge_codes(readings: Sequence[ScannedWord], shapes: Shapes) -> Iterator[Verdict]:
    for reading in readings:
        core, rival, lead = reading.core, reading.rival, reading.lead
        if core.lstrip("+-–−").isdigit():
            yield from _judge_digits(reading, shapes)
            continue
        if not is_code(core) and not (rival and is_code(rival)):
            yield from _judge_letters(reading, shapes)
            continue
        alike = list(look_alikes(core))
        fitting = [one for one in reading.alternatives if shapes.prefers(lead, one, core)]
        # OCR measures a letter's case, so a-6 for A-6 is the book's own misprint.
        fitting = [one for one in fitting if one.lower() != core.lower()]
        # Numbers follow almost any word, which is no reason to make 51 of S1.
        if shapes.overall[shape(core)] > 1 or not (reading.word.doubtful or rival):
            fitting = [one for one in fitting if not one.isdigit()]
        if rival in fitting or len(fitting) == 1:
            code = fitting[0]
            evidence = f"The book's other codes are shaped like {code}, and not like {core}."
            # Where both engines were sure, the book itself may have the misprint.
            unopposed = rival is None and (reading.word.confidence or 0) > _SURE
            yield Verdict(reading, code, code not in alike or unopposed, evidence)
        elif rival in alike and shapes.prefers(lead, core, rival):
            yield confirmed(reading)


def _judge_digits(reading: ScannedWord, shapes: Shapes) -> Iterator[Verdict]:
    """Takes a number for a code that an engine read there too, and keeps it in doubt."""
    core, rival = reading.core, reading.rival
    if not (rival and reading.lead and reading.word.doubtful):
        return
    possible = rival in look_alikes(core) and rival in reading.alternatives
    if possible and shapes.prefers(reading.lead, rival, core):
        evidence = f"Codes shaped like {rival} follow this word, and numbers do not."
        yield Verdict(reading, rival, True, evidence)


def _judge_letters(reading: ScannedWord, shapes: Shapes) -> Iterator[Verdict]:
    """Chooses between codes such as 1D and ID, which some types print alike."""
    core, lead = reading.core, reading.lead
    if lead and 2 <= len(core) <= _LONGEST_RESULT and core[1:].isupper():
        used = [one for one in look_alikes(core) if shapes.codes[one] >= _LEAST_USES]
        fitting = [one for one in used if not one.isdigit() and shapes.prefers(lead, one, core)]
        if len(fitting) == 1:
            evidence = f"The book has {fitting[0]} elsewhere, and such codes follow this word."
            yield Verdict(reading, fitting[0], True, evidence)


def doubt_letter_pairs(readings: Sequence[ScannedWord], shapes: Shapes) -> Iterator[Verdict]:
    """Marks SO as doubtful in a book that has S1 and S2."""
    for reading in readings:
        core = reading.core
        if len(core) == 2 and core.isalpha() and core.isupper():
            siblings = sum(shapes.codes[f"{core[0]}{digit}"] for digit in range(10))
            alike = (one for one in reading.alternatives if one[0] == core[0] and is_code(one))
            if siblings >= _LEAST_USES and any(alike):
                yield doubted(reading)


def judge_words(
    readings: Sequence[ScannedWord], listed: WordList, usage: Mapping[str, int]
) -> Iterator[Verdict]:
    """Mends a word by the vocabulary that the book shows where it was read without doubt."""
    sure = Counter(usage)
    sure.update(key_of(reading.core) for reading in readings if not reading.word.doubtful)

    def is_word(text: str) -> bool:
        parts = key_of(text).split("-")
        return all(listed.lists(part) or listed.derives(part) for part in parts)

    for reading in readings:
        core, rival, word = reading.core, reading.rival, reading.word
        if sum(map(str.isalpha, core)) < 2 or len(core) > LONGEST_WORD or _NUMERAL.fullmatch(core):
            continue
        uses = sure[key_of(core)] - (not word.doubtful)
        if is_word(core) or uses >= _LEAST_USES:
            is_beaten = rival and not is_word(rival) and not sure[key_of(rival)]
            if word.doubtful and uses and is_beaten and not is_code(core):
                yield confirmed(reading)
            continue
        others = [rival] if rival and (word.doubtful or not is_word(core)) else []
        if len(core) >= _SHORTEST_WITHOUT_RIVAL and not is_code(core):
            others += [cased_like(one, core) for one in misread_from(core.lower())]
        others = [one for one in others if not _NUMERAL.fullmatch(one) and not is_code(one)]
        # A digit that the rival merely lacks may be a note's mark, so it stays in doubt.
        others = [one for one in others if one != "".join(c for c in core if not c.isdigit())]
        used = {one for one in others if sure[key_of(one)] >= max(_LEAST_USES, _USE_LEAD * uses)}
        if rival in used and not word.doubtful and rival not in others[1:]:
            continue
        if len(used) == 1:
            [meant] = used
            evidence = f'"{core}" is no word, and the book has "{meant}" elsewhere.'
            yield Verdict(reading, meant, False, evidence)


def key_of(text: str) -> str:
    return plain_dashes(text).lower().replace("’", "'")


def misread_from(word: str) -> Iterator[str]:
    """The word with one group of letters changed for another that looks like it in print."""
    for group in table("lexicon")["look_alike"]["letters"]:
        shapes = group.split()
        for seen in shapes:
            for at in (at for at in range(len(word)) if word.startswith(seen, at)):
                head, tail = word[:at], word[at + len(seen) :]
                yield from (head + other + tail for other in shapes if other != seen)
