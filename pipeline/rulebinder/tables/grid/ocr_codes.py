"""A chart's codes settle a letter that OCR could not tell from a digit, as in DI beside D2."""

import re
from collections import Counter
from dataclasses import replace

from rulebinder.tables.chart import Chart

_CODE = re.compile(r"([A-Za-z]{1,2})\d")
_LOOK_ALIKE = re.compile(r"([A-Za-z]{1,2})[Il|]")
_FEWEST_ALIKE = 3  # cells that are sure, with the same letters and a digit


def settle_codes(chart: Chart) -> None:
    """An engine must have read the digit in one such cell. Each is logged, and is in doubt."""
    tokens = [t for row in chart.body for cell in row for line in cell.lines for t in line.tokens]
    sure = [token.text for token in tokens if not token.words[0].doubtful]
    letters = Counter(code[1] for text in sure if (code := _CODE.fullmatch(text)))
    rivals = {(token.text, token.words[0].rival) for token in tokens}
    for token in tokens:
        word, found = token.words[0], _LOOK_ALIKE.fullmatch(token.text)
        if found and letters[found[1]] >= _FEWEST_ALIKE and (word.text, f"{found[1]}1") in rivals:
            reason = "the chart's other codes have a digit there"
            mended = word.repaired(f"{found[1]}1", "misreading", reason)
            token.words = [replace(mended, rival=word.text, doubtful=True)]
