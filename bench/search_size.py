"""What a search loads, and how long it takes, in an archive of 200 generated books.

    python bench/search_size.py

Each game has two books of 25,000 words, drawn from an English word list by frequency. Such text
has no repeated phrases, so it compresses worse than real rules do. The last lines say how often
a search of all games finds the rule from which a few neighbouring words were taken.
"""

import gzip
import random
import tempfile
from itertools import accumulate
from pathlib import Path
from urllib.parse import urlencode, urlparse
from urllib.request import url2pathname

from playwright.sync_api import Page
from search_quality import chromium_page, write_site
from spellchecker import SpellChecker

from rulebinder.model.document import Document, Work
from rulebinder.model.record import Record
from rulebinder.search.settings import FILLER_WORDS, STOP_WORDS

GAMES, BOOKS_A_GAME, RULES, WORDS_A_RULE = 100, 2, 400, 60
WORDS, COUNTS = zip(*SpellChecker().word_frequency.dictionary.most_common(8000), strict=True)
QUERIES = ["river crossing", "4.2", "can my army run away from a big battle instead of fighting"]
TRIALS = 20
WEIGHTS = list(accumulate(COUNTS))


def book(game: str, nth: int) -> Document:
    work = Work(id=f"{game}-book-{nth}", title=f"Book {nth} of {game}", game=game)
    chance = random.Random(work.id)

    def words(count: int) -> str:
        return " ".join(chance.choices(WORDS, cum_weights=WEIGHTS, k=count))

    numbers = (f"{rule // 20 + 1}.{rule % 20 + 1}" for rule in range(RULES))
    records = [
        Record(id=f"{work.id}/{n}", kind="rule", number=n, title=words(3), text=words(WORDS_A_RULE))
        for n in numbers
    ]
    return Document(work=work, records=records)


def search(page: Page, address: str, **parameters: str) -> tuple[list[str], int, int]:
    """The results of a first query, and the bytes that it loaded: as stored, and compressed."""
    loaded: list[str] = []
    page.on("request", note := lambda request: loaded.append(request.url))
    page.goto(f"{address}?{urlencode(parameters)}")
    page.wait_for_selector('#rb-search[aria-busy="false"]', timeout=0)
    page.remove_listener("request", note)
    files = [Path(url2pathname(urlparse(url).path)).read_bytes() for url in loaded]
    found = page.eval_on_selector_all("[data-result]", "all => all.map(a => a.dataset.result)")
    return found, sum(map(len, files)), sum(len(gzip.compress(file, 6)) for file in files)


def main(root: Path) -> None:
    games = [f"game-{nth:03}" for nth in range(GAMES)]
    address = write_site(root, ([book(g, nth) for nth in range(BOOKS_A_GAME)] for g in games))
    with chromium_page() as page:
        for query in QUERIES:
            for name, game in (("one game", "game-042"), ("all games", "")):
                _, stored, packed = search(page, address, q=query, game=game)
                print(f"{query!r}, {name}: {packed // 1000} kB gzipped, {stored // 1000} kB stored")
        rules = [book(game, 1).records[nth] for nth, game in enumerate(games[:: GAMES // TRIALS])]
        for count in (3, 6):
            right = 0
            for rule in rules:
                words = [w for w in rule.text.split() if w not in STOP_WORDS | FILLER_WORDS]
                right += rule.id in search(page, address, q=" ".join(words[:count]))[0][:3]
            print(f"{count} of a rule's words put it in the top three for {right} of {len(rules)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
