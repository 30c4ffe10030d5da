"""Which language a text is in, by its commonest words."""

from collections import Counter
from collections.abc import Iterable, Mapping

_COMMONEST = {
    "eng": "the of and to is are with that for may if be by this from each not it",
    "deu": "der die das und ist nicht mit von den ein eine auf wird werden oder zu im für",
    "fra": "le la les des et est un une du dans pour que qui sur pas au avec ne il peut",
    "spa": "el la los las y es un una del por para que con se",
}
COMMONEST = {language: frozenset(words.split()) for language, words in _COMMONEST.items()}
# Spanish is known only so that its text is not taken for a broken font's.
SUPPORTED = ("eng", "deu", "fra")


def likeliest_language(words: Iterable[str], among: Iterable[str] = SUPPORTED) -> str:
    """English when nothing tells."""
    return _likeliest(Counter(map(str.lower, words)), among)[0]


def evident_language(words: Iterable[str], least_share: float) -> str | None:
    """The language whose commonest words are at least this share of all."""
    counts = Counter(map(str.lower, words))
    language, uses = _likeliest(counts, COMMONEST)
    return language if uses and uses >= least_share * counts.total() else None


def _likeliest(counts: Mapping[str, int], among: Iterable[str]) -> tuple[str, int]:
    uses = {language: sum(counts.get(w, 0) for w in COMMONEST[language]) for language in among}
    return max(uses.items(), key=lambda pair: pair[1])
