"""Measures how many rules are found in books whose house style is drawn at random.

    python bench/house_styles.py [--books N] [--first SEED] [--misses] [--show SEED]

A style is its counts, joints, brackets, side of the title, kind of heading and file format. Each
book also has lists, die rolls and references, and some have a contents list or a summary. A rule
is found if a record has its number and its own words.
"""

import argparse
import html
import random
import re
import tempfile
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rulebinder.model.document import Work
from rulebinder.read import read_file
from rulebinder.structure import find_structure
from rulebinder.text.numbers import key

Place = tuple[int, ...]

NUMERALS = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]
QUALITIES = [
    "Night",
    "Winter",
    "River",
    "Forced",
    "Heavy",
    "Hidden",
    "Naval",
    "Siege",
    "Mounted",
    "Coastal",
    "Rapid",
]
TOPICS = [
    "Marches",
    "Supply",
    "Leaders",
    "Retreats",
    "Morale",
    "Fords",
    "Assaults",
    "Orders",
    "Scouts",
    "Depots",
]
SENTENCES = [
    "Each company may cross the marsh once a turn, and must stop at the causeway.",
    "A ford costs 1.5 Movement Points, and a hex is 2.5 miles across.",
    "A 4-3-6 regiment attacks at odds of 3:1, and a roll of 1-2 fails.",
    "The ferry in hex 1204 carries 2 companies.",
    "The limits of {} still apply.",
    "Guns never do so (see {}).",
]
ASIDES = [
    ["Do this in order:", "1. Roll a die.", "2. Add the leader.", "3. Remove the losses."],
    ["Roll a die:", "1-2 No effect", "3-4 The unit halts", "5-6 The unit routs"],
]
COUNTS = ["111"] * 4 + ["11a", "11A", "1A1", "A11", "A1a", "IA1", "I11", "I1a", "1ai", "11i", "AI1"]
JOINTS = [".."] * 4 + ["--", ".", "-.", ".-", ".(", "//", "::", " .", ". ", "  ", "((", "- "]
LEADING = ["{}"] * 4 + ["{}.", "{})", "{}:", "{} -", "{} —", "[{}]", "({})", "<{}>", "{{{}}}"]
LEADING += ["§{}", "§ {}", "#{}", "Rule {}", "Rule {}:", "Law {}.", "Art. {}"]
TRAILING = ["({})", "[{}]", "{}", "— {}", "§{}", "(Rule {})", "{{{}}}"]
RELATIVE = ["{}."] * 3 + ["{})", "({})", "[{}]"]
FORMATS = ["txt", "tight.txt", "md", "bold.md", "html", "bold.html"]


@dataclass(frozen=True)
class Style:
    counts: str
    joints: str  # a space for none
    series: str
    labels: tuple[str, ...]  # by level
    relative: bool  # each level shows only its own count
    trailing: bool
    zero: bool  # sections are 4.0
    width: int
    depth: int
    run_in: str  # what parts the lowest level's title from its text; empty for a line of its own
    untitled: bool  # the lowest level has no titles
    form: str

    def count(self, level: int, value: int) -> str:
        kind = self.counts[level]
        if kind == "1":
            return str(value).zfill(self.width if level else 1)
        text = NUMERALS[value - 1] if kind in "Ii" else chr(ord("A") + value - 1)
        return text if kind.isupper() else text.lower()

    def number(self, place: Place) -> str:
        text = self.series + self.count(0, place[0])
        for level, value in enumerate(place[1:], 1):
            count, joint = self.count(level, value), self.joints.ljust(2)[level - 1].strip()
            if self.relative or (not joint and text[-1].isdigit() == count.isdigit()):
                joint = "."
            text += f"({count})" if joint == "(" else joint + count
        return text + ".0" * (self.zero and len(place) == 1)

    def head(self, place: Place, title: str) -> str:
        own = self.count(len(place) - 1, place[-1]) if self.relative else self.number(place)
        label = self.labels[len(place) - 1].format(own)
        return f"{title} {label}" if self.trailing else f"{label} {title}".strip()


def draw(chance: random.Random) -> Style:
    counts, joints = chance.choice(COUNTS), chance.choice(JOINTS)
    relative = len(set(counts)) == 3 and chance.random() < 0.5
    trailing = chance.random() < 0.25
    labels = (chance.choice(TRAILING if trailing else LEADING),) * 3
    if relative:
        labels = tuple(chance.choice(TRAILING[:2] if trailing else RELATIVE) for _ in range(3))
    digits = counts[0] == "1" and not relative
    return Style(
        counts=counts,
        joints=joints,
        series=chance.choice([""] * 6 + ["R", "SR-"]) if digits else "",
        labels=labels,
        relative=relative,
        trailing=trailing,
        zero=digits and counts[1] == "1" and joints[0] == "." and chance.random() < 0.5,
        width=chance.choice([1, 1, 1, 2]),
        depth=chance.choice([2, 3]),
        run_in=chance.choice(["", "", ":", "."]),
        untitled=not trailing and chance.random() < 0.4,
        form=chance.choice(FORMATS),
    )


def _places(chance: random.Random, depth: int) -> Iterator[Place]:
    for section in range(1, chance.randint(3, 6) + 1):
        yield (section,)
        for rule in range(1, chance.choice([2, 2, 3, 4, 11 if depth == 2 else 3]) + 1):
            yield (section, rule)
            cases = chance.choice([0, 2, 3]) if depth == 3 else 0
            yield from ((section, rule, case) for case in range(1, cases + 1))


def _set(form: str, level: int, head: str, text: str) -> str:
    """One paragraph. `level` is a heading's, or 0 for a head that is run into the text."""
    if form.endswith("txt"):
        return textwrap.fill(f"{head} {text}".strip(), 68, break_on_hyphens=False)
    if form.endswith("html"):
        head, text = html.escape(head), html.escape(text)
        if level and (form == "html" or level == 1):
            return f"<h{level}>{head}</h{level}>"
        return f"<p><b>{head}</b> {text}</p>" if head else f"<p>{text}</p>"
    head = re.sub(r"[<#]", r"\\\g<0>", head)
    if level and (form == "md" or level == 1):
        return f"{'#' * level} {head}"
    return f"**{head}** {text}".strip() if head else text


def invent(seed: int) -> tuple[Style, str, dict[str, str]]:
    """A style, a book in it, and a word that is only in each rule's own text, by its number."""
    chance = random.Random(seed)
    style = draw(chance)
    places = list(_places(chance, style.depth))
    names = chance.sample([f"{q} {t}" for q in QUALITIES for t in TOPICS], len(places))
    titles = {p: n.upper() if len(p) == 1 else n for p, n in zip(places, names, strict=True)}
    parts = [(1, "Marsh War", ""), (0, "", "This is a game of marches for two players, or one.")]
    extra = chance.choice(["", "", "contents", "summary"])
    if extra == "contents":
        parts.append((2, "Contents", ""))
        parts += [(0, "", style.head(p, titles[p])) for p in places if len(p) == 1]
    elif extra == "summary" and not (style.relative or style.trailing):
        parts.append((2, "What is new", ""))
        changed = [place for place in places if len(place) == 2][1::2]
        parts += [(0, "", style.head(place, "This is now simpler.")) for place in changed]
    words = {}
    for nth, place in enumerate(places):
        word = words[style.number(place)] = "Zu" + "".join(chr(97 + int(d)) for d in f"{nth:03}")
        cited = (style.number(chance.choice(places)) for _ in range(2))
        text = f"The {word} token is used here. {' '.join(chance.sample(SENTENCES, 2))}"
        text, lowest = text.format(*cited), len(place) == style.depth
        if lowest and style.untitled:
            parts.append((0, style.head(place, ""), text))
        elif lowest and style.run_in:
            parts.append((0, style.head(place, titles[place]) + style.run_in, text))
        else:
            parts += [(len(place) + 1, style.head(place, titles[place]), ""), (0, "", text)]
        if not style.relative and chance.random() < 0.1:
            parts += [(0, "", line) for line in chance.choice(ASIDES)]
    gap = "\n" if style.form == "tight.txt" else "\n\n"
    return style, gap.join(_set(style.form, *part) for part in parts) + "\n", words


def score(seed: int, folder: Path) -> tuple[Style, list[str], list[str], int]:
    """The style, the numbers missed, the ids of false rules, and how many rules there are."""
    style, text, words = invent(seed)
    path = folder / f"book.{style.form.rpartition('.')[2]}"
    path.write_text(text, "utf-8")
    blocks = read_file(path, path.name, "").blocks
    draft = find_structure(blocks, Work(id="book"), lambda blocks, _: list(blocks))
    numbered = [record for record in draft.walk() if record.number.text]
    texts = {key(record.id.partition("/")[2]): record.body.text for record in numbered}
    missed = [number for number, word in words.items() if word not in texts.get(key(number), "")]
    false = sorted(texts.keys() - map(key, words))
    return style, missed, false, len(words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--books", type=int, default=200)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--show", type=int, help="print this seed's book")
    arguments = parser.parse_args()
    if arguments.show is not None:
        print(invent(arguments.show)[1])
        return
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(arguments.first, arguments.first + arguments.books):
            style, missed, false, count = score(seed, Path(folder))
            tally.update(rules=count, found=count - len(missed), false=len(false))
            tally["whole"] += not (missed or false)
            if arguments.misses and (missed or false):
                sample = style.head((2, 1, 3)[: style.depth], "Title")
                print(
                    seed, style.form, repr(sample), f"{len(missed)}/{count}", missed[:4], false[:3]
                )
    print(
        f"{tally['found']} of {tally['rules']} rules found ({tally['found'] / tally['rules']:.1%}),"
        f" {tally['false']} false; {tally['whole']} of {arguments.books} books without a fault"
    )


if __name__ == "__main__":
    main()
