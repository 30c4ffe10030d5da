"""What a search loads, and how long it takes, in an archive of 200 generated books.

    python bench/search_size.py

Each game has two books of 25,000 words, drawn from an English word list by frequency. Such text
has no repeated phrases, so it compresses worse than real rules do.
"""

import gzip
import random
import tempfile
import time
import tracemalloc
from itertools import accumulate
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from search_quality import chromium_page, write_search_page
from spellchecker import SpellChecker

from rulebinder.model.document import Document, Work
from rulebinder.model.record import Record
from rulebinder.publish import search

GAMES, BOOKS_A_GAME, RULES, WORDS_A_RULE = 100, 2, 400, 60
WORDS, COUNTS = zip(*SpellChecker().word_frequency.dictionary.most_common(8000), strict=True)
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


def main(root: Path) -> None:
    games = {f"game-{nth:03}": f"Game {nth}" for nth in range(GAMES)}
    tracemalloc.start()
    for count, game in enumerate(games, 1):
        search.write_game_index([book(game, nth) for nth in range(BOOKS_A_GAME)], root)
        if count in (5, GAMES):
            peak = tracemalloc.get_traced_memory()[1] / 1e6
            print(f"peak memory of indexing {count * BOOKS_A_GAME} books: {peak:.0f} MB")
    tracemalloc.stop()
    search.write_catalogue(games, root)
    address = write_search_page(root)
    with chromium_page() as page:
        loaded: list[str] = []
        page.on("request", lambda request: loaded.append(request.url))
        for name, scope in (("one game", "&game=game-042"), ("all games", "")):
            loaded.clear()
            start = time.perf_counter()
            page.goto(f"{address}?q=river+crossing{scope}")
            page.wait_for_selector("a[data-result]", timeout=0)
            first = time.perf_counter() - start
            page.wait_for_selector('#rb-search[aria-busy="false"]', timeout=0)
            last = time.perf_counter() - start
            files = [Path(url2pathname(urlparse(url).path)) for url in loaded]
            size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1000
            print(f"{name}: {size:,.0f} kB gzipped, first results {first:.1f} s, all {last:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
