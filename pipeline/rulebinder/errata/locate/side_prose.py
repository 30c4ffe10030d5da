"""Whether prose that stands beside an edit leaves it as it is."""

import re

from rulebinder.errata.locate.claims import agrees
from rulebinder.errata.locate.scope import Scope, clause_around
from rulebinder.errata.locate.splices import Plan, spliced
from rulebinder.errata.locate.text_units import sentence_around
from rulebinder.errata.parse.instructions import Claim
from rulebinder.errata.parse.remarks import is_harmless, warns
from rulebinder.errata.vocabulary import pattern, says, stems_of
from rulebinder.text.sentences import sentence_spans
from rulebinder.text.words import NEGATIONS, forms, stems, values

_FEWEST_WORDS = 3  # a shorter remark, such as "Not really", is too little to judge


def is_accounted_for(claim: Claim, plan: Plan, scope: Scope) -> bool:
    """Whether prose repeats the edit, confirms another part, or only gives background."""
    said = f"{claim.text} {claim.old or ''}"
    if says(claim.text, "remark.unchanged"):
        return _confirms_the_rest(claim.text, plan, scope)
    if warns(said.replace("should", "")):
        return False
    results = _results(plan) or [each.text for each in scope.sentences()]
    if any(agrees(claim.text, result, scope, loosely=True) for result in results):
        return True
    changed = [f"{splice.place.text} {splice.new}" for splice in plan.splices]
    own = [
        value for value in values(pattern("remark.counts_text").sub("", said)) if "." not in value
    ]
    if claim.has_cue or not set(own) <= set(values(" ".join(changed))):
        return False
    is_about_old = any(forms(said)[:1] == forms(s.narrowed().place.text)[:1] for s in plan.splices)
    is_a_quip = (
        claim.sentence.endswith("!")
        and not own
        and not says(said, "remark.points_back")
        and not NEGATIONS & set(forms(said))
    )
    return (
        is_a_quip
        or is_harmless(said)
        or (bool(own) and is_about_old)
        or _is_background(said, scope)
    )


def _is_background(said: str, scope: Scope) -> bool:
    """Whether it is history, or names neither the change nor anything in the game."""
    if says(pattern("harmless.opinion").sub("", said), "remark.points_back") or "?" in said:
        return False
    if says(said, "harmless.history", "harmless.opinion"):
        return not says(said, "warning.exempts")
    terms = [word for word in scope.strangers(said) if word not in stems_of("harmless.of_text")]
    is_foreign = not any(map(scope.book.uses, terms)) and not says(said, "warning.exempts")
    return (
        is_foreign
        and len(forms(said)) >= _FEWEST_WORDS
        and not re.search(r"(?i)\b(?:not|no|never)\b", said)
    )


def _confirms_the_rest(said: str, plan: Plan, scope: Scope) -> bool:
    """Whether what it calls unchanged stands elsewhere in the rule than the edit."""
    rest = pattern("remark.unchanged", "remark.counts_text").sub(" ", said)
    subject = {
        w for w in scope.terms(rest) if w not in stems_of("harmless.of_text") and not values(w)
    }
    edited = [clause_around(splice.narrowed().place) for splice in plan.splices]
    others = " ".join(text.text for text in scope.texts())
    for clause in edited:
        others = others.replace(clause, " ")
    specific = subject - stems_of("contrast.general")
    has_place = specific <= set(stems(others)) and (
        not specific or not specific <= set(stems(" ".join(edited)))
    )
    return (
        has_place
        and set(values(rest)) <= set(values(others))
        and not warns(rest)
        and bool(subject or says(said, "remark.the_rest"))
    )


def _results(plan: Plan) -> list[str]:
    """The sentences that the edits leave."""
    results = []
    for splice in plan.splices:
        sentence = sentence_around(splice.place)
        own = [each for each in plan.splices if sentence.holds(each.place)]
        text = spliced(sentence.whole[: sentence.end], own)[sentence.start :]
        results += [text, *(text[start:end] for start, end in sentence_spans(text))]
    return results
