"""Plant seeded misprints in real books, and count what is caught and what is a false alarm.

    python bench/misprints.py [--material ../shared/material] [--seed 1]

A planted misprint is caught when a fix covers it, and mended when that fix restores the word.
Every fix in a book with nothing planted counts as a false alarm, though many are the book's own
misprints: --list prints them.
"""

import argparse
import copy
import hashlib
import random
import string
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from rulebinder.archive import stages
from rulebinder.correct import correct
from rulebinder.correct.word_list import WordList, word_list
from rulebinder.decisions.schema import Decisions
from rulebinder.model.document import Source, Work
from rulebinder.model.draft import Draft, Slot
from rulebinder.model.fix import Fix
from rulebinder.model.page import Page
from rulebinder.model.passage import passages
from rulebinder.model.traced import Traced

BOOKS = {
    "barbarian-prince/rules.pdf": "eng",
    "combat-commander-europe/rules.txt": "eng",
    "panzergruppe-guderian/rules.pdf": "eng",
    "twilight-struggle/rules-2nd-edition.pdf": "eng",
    "wesnoth-brettspiel/anleitung.pdf": "deu",
    "wooden-ships/rules-1.2b.txt": "eng",
}
WORDS_TO_A_MISPRINT = 150


def slipped(word: str, rng: random.Random) -> str:
    at, letter = rng.randrange(len(word) - 1), rng.choice(string.ascii_lowercase)
    head, own, tail = word[:at], word[at], word[at + 1 :]
    slips = [tail, own + own + tail, letter + tail, tail[0] + own + tail[1:]]
    return head + rng.choice(slips)


def non_word(word: str, rng: random.Random, listed: WordList) -> str:
    slip = slipped(word, rng) if word.isalpha() and len(word) > 3 else word
    return word if slip.lower() in listed else slip


def real_word(word: str, rng: random.Random, listed: WordList) -> str:
    slip = slipped(word, rng) if word.isalpha() and len(word) > 3 else word
    return slip if slip.lower() in listed else word


def apostrophe(word: str, _rng: random.Random, _listed: WordList) -> str:
    return word.replace("'", "").replace("’", "") if word[-2:-1] in ("'", "’") else word


def capital(word: str, _rng: random.Random, _listed: WordList) -> str:
    plain = word.isalpha() and word.istitle() and len(word) > 3
    return word[:2].upper() + word[2:] if plain else word


def digit(word: str, _rng: random.Random, _listed: WordList) -> str:
    plain = word.isalpha() and len(word) > 3
    return word.replace("l", "1", 1) if plain and "l" in word else word


KINDS: dict[str, Callable[[str, random.Random, WordList], str]] = {
    "non-word": non_word,
    "real word": real_word,
    "dropped apostrophe": apostrophe,
    "stray capital": capital,
    "digit for letter": digit,
}
SHARES = [0.5, 0.2, 0.1, 0.1, 0.1]


def draft_of(path: Path, work: Work) -> Draft:
    def text_pages(items, _count):
        return (item for item in items if isinstance(item, Page))

    source = Source(file=path.name, sha256=hashlib.sha256(path.read_bytes()).hexdigest())
    reading = stages.read_work([(source, path)], work.language, False, text_pages)
    return stages.draft_work(reading, work)


def plant(
    draft: Draft, language: str, rng: random.Random
) -> dict[tuple[str, int], tuple[str, str]]:
    """Changes the draft. Gives each misprint's kind and true word, by record and offset."""
    bodies = [
        passage
        for passage in passages(draft)
        if passage.slot.field == "text" and passage.record.kind not in ("furniture", "figure")
    ]
    words = [(passage, mark) for passage in bodies for mark in passage.traced.marks]
    chosen: dict[str, dict[int, tuple[str, str]]] = defaultdict(dict)
    for kind, share in zip(KINDS, SHARES, strict=True):
        wanted = round(share * len(words) / WORDS_TO_A_MISPRINT)
        for passage, (start, word) in rng.sample(words, len(words)):
            slip = KINDS[kind](word.text, rng, word_list(language)) if wanted else word.text
            if slip != word.text and start not in chosen[passage.record.id]:
                chosen[passage.record.id][start] = kind, slip
                wanted -= 1
    planted = {}
    for record, _, traced in bodies:
        pieces, done, shift = [], 0, 0
        for start, (kind, slip) in sorted(chosen[record.id].items()):
            [mark] = traced.marks_between(start, start + 1)
            pieces += [traced[done:start], Traced.of_words([replace(mark.word, text=slip)])]
            planted[record.id, start + shift] = kind, mark.word.text
            done, shift = mark.end, shift + len(slip) - len(mark.word.text)
        record.put(Slot("text"), Traced.join("", [*pieces, traced[done:]]))
    return planted


def misprints(draft: Draft, work: Work) -> list[Fix]:
    fixes = correct(draft, work, Decisions(), {}).fixes
    return [fix for fix in fixes if (fix.kind, fix.origin) == ("misprint", "automatic")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--material", type=Path, default=Path("../shared/material"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--list", action="store_true", help="print false alarms and wrong fixes")
    args = parser.parse_args()
    tallies: dict[str, Counter[str]] = {kind: Counter() for kind in KINDS}
    alarms: Counter[str] = Counter()
    for name, language in BOOKS.items():
        work = Work(id="book", language=language)
        draft = draft_of(args.material / name, work)
        alarms["words"] += sum(len(passage.traced.marks) for passage in passages(draft))
        for fix in misprints(copy.deepcopy(draft), work):
            alarms[fix.status] += 1
            if args.list:
                print(f"{name}: {fix.status} {fix.before} -> {fix.after}")
        planted = plant(draft, language, random.Random(f"{args.seed} {name}"))
        found = {(f.record, f.start): f for f in misprints(draft, work) if f.field == "text"}
        for place, (kind, word) in planted.items():
            tallies[kind]["planted"] += 1
            if fix := found.get(place):
                mended = fix.after.replace("’", "'") == word.replace("’", "'")
                applied = fix.status == "applied"
                tallies[kind].update(
                    caught=1, mended=mended, applied=applied, wrong=applied and not mended
                )
                if args.list and applied and not mended:
                    print(f"{name}: wrongly applied {fix.before} -> {fix.after}, for {word}")
    columns = ["planted", "caught", "mended", "applied", "wrong"]
    print(f"{'':20}", *(f"{column:>8}" for column in columns))
    for kind, tally in [*tallies.items(), ("all", sum(tallies.values(), Counter()))]:
        print(f"{kind:20}", *(f"{tally[column]:8}" for column in columns))
    for status in ("proposed", "applied"):
        rate = 10_000 * alarms[status] / alarms["words"]
        print(f"With nothing planted: {alarms[status]} {status}, {rate:.1f} per 10,000 words")


if __name__ == "__main__":
    main()
