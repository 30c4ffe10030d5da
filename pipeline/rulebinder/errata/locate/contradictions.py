"""Whether a clarification or an answer says something other than its rule does."""

import re

from rulebinder.errata.locate.claims import is_negated, value_pairs
from rulebinder.errata.locate.rewriting import ALIKE
from rulebinder.errata.locate.scope import Scope
from rulebinder.errata.parse.claims import corrects
from rulebinder.errata.split.heads import QUESTION
from rulebinder.errata.vocabulary import lines_of, pattern, says
from rulebinder.text.align import align, coverage, likeness
from rulebinder.text.words import stems, values

# Shares of a sentence's words: it is on the same subject; it is restated.
_SOME, _MOSTLY = 0.3, 0.75


def contradicts(said: str, scope: Scope) -> bool:
    """Whether it restates a sentence with another number, name, negation or an opposite."""
    for sentence in scope.sentences():
        text, pairs = sentence.text, list(value_pairs(said, sentence))
        is_new = any(set(values(new)) - set(values(text)) for _, new in pairs)
        if coverage(said, text) >= (ALIKE if is_new else _SOME) and (
            is_new or _has_opposite(said, text)
        ):
            return True
        is_restated = likeness(said, text) >= _MOSTLY
        if is_restated and (
            pairs or _swaps(said, text, scope) or is_negated(said) != is_negated(text)
        ):
            return True
    return False


def _has_opposite(said: str, text: str) -> bool:
    ours, theirs = set(stems(said)), set(stems(text))
    lines = lines_of("contrast.opposites")
    return any(word in ours - theirs and (theirs - ours) & set(others) for word, *others in lines)


def _swaps(said: str, text: str, scope: Scope) -> bool:
    ours, theirs = scope.strangers(said), scope.strangers(text)
    return any(
        not each.same and ours[each.ours] and theirs[each.theirs] for each in align(ours, theirs)
    )


def answers_against(question: str, reply: str, scope: Scope) -> bool:
    """Whether an answer denies what the rule says, or agrees that it should change."""
    asked = re.sub(r"[(\[][^()]*[)\]]|\S*\d\.\d\S*", " ", QUESTION.sub("", question))
    if says(asked, "remark.chooses") or (
        reply == "yes" and (corrects(asked) or re.search(r"(?i)should\s\S+\s(?:be|read)\s", asked))
    ):
        return True
    asked = pattern("remark.asks").sub(" ", asked)
    restated = [each.text for each in scope.sentences() if coverage(asked, each.text) >= _MOSTLY]
    agree = ((is_negated(text) == is_negated(asked)) == (reply == "yes") for text in restated)
    return bool(reply and restated) and not any(agree)


def brings_a_number(said: str, question: str, scope: Scope) -> bool:
    """Whether it has a count that the question and a rule with counts both lack."""
    texts = [*scope.texts(), *scope.cells()]
    printed = {value for text in texts for value in values(text.text) if "." not in value}
    own = {
        value
        for value in values(pattern("remark.counts_text").sub("", said))
        if value.lstrip("+-").isdigit()
    }
    return bool(printed) and bool(own - printed - set(values(question)) - {"1"})
