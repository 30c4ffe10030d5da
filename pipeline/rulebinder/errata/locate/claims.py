"""Places prose by aligning its words with the rule's."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from rulebinder.errata.locate.rewriting import ALIKE, most_alike
from rulebinder.errata.locate.scope import Scope, best_place
from rulebinder.errata.locate.splices import Plan, Splice, TextRange, replacement
from rulebinder.errata.locate.text_units import select, sentence_around, units, without_mark
from rulebinder.errata.parse.instructions import Claim
from rulebinder.errata.reasons import Reason, UnplacedError
from rulebinder.errata.split.heads import PAGE
from rulebinder.errata.vocabulary import says, stems_of
from rulebinder.text.align import Span, align, coverage, likeness, starts_of
from rulebinder.text.lists import list_mark
from rulebinder.text.sentences import ends_sentence
from rulebinder.text.words import NEGATIONS, SMALL, forms, stem, stems, value_of, values, words_in

_JOINS_VALUES = re.compile(r"(?i),?\s?(?:or|to|through|and(?= a half)|and a|oder|ou|[-–/])?\s?")
_ENDS_IN_VALUE = re.compile(r"(?i)\b(?:references? to|of|printed|the)\s(?:\w+\s)??(?P<old>\S+)$")
_MOST_OF_A_SENTENCE = 0.75  # share of its words, above which a claim restates it
_SLACK = 2  # words by which new wording may be longer than the old that it is set against


def place_claim(claim: Claim, scope: Scope, corrects: bool) -> Plan:
    """Places a claim by its words. `corrects` is whether the entry calls itself a correction."""
    if any(step.unit != "line" for step in claim.place):
        picked, _ = select(scope.body, claim.place)
        scope = replace(scope, only=picked[0].at(picked[0].start, picked[-1].end))
    may_name_old = claim.old is None and claim.has_cue and not _subject_is_a_case(claim)
    if may_name_old and _subject_is_old(claim, scope):
        claim = Claim("", claim.said, claim.subject, claim.rest, has_cue=True)
    elif may_name_old and (named := _printed_value(claim, scope)):
        subject = claim.subject[: named[0]] + claim.subject[named[1] :]
        claim = Claim(subject, claim.said, claim.subject[slice(*named)], has_cue=True)
    if not claim.said:
        raise UnplacedError(Reason.NO_WORDING)
    others = [s.text for s in scope.sentences() if not (claim.old and find_words(claim.old, [s]))]
    if any(agrees(claim.text, sentence, scope) for sentence in others):
        # With no old words to go by, it may as well mean a sentence that has another number.
        has_rival = not claim.old and any(
            any(value_pairs(claim.text, s)) for s in scope.sentences()
        )
        fuller = [each for each in scope.sentences() if agrees(claim.text, each.text, scope)]
        if not (claim.old or claim.has_cue) and all(
            coverage(s.text, claim.text) < 1 for s in fuller
        ):
            return _new_sentence(
                claim, without_mark(fuller[0]), corrects=False
            )  # it may drop words
        return Plan(doubt=Reason.PLACE_UNCLEAR if has_rival else None)
    return _contrast(claim, scope) if claim.old else _restatement(claim, scope, corrects)


def agrees(said: str, text: str, scope: Scope, loosely: bool = False) -> bool:
    """Whether a text has all that is said: words, numbers in their places, and negations."""
    known = set(stems(text))
    terms = scope.strangers(said) if loosely else scope.terms(said)
    if (
        len(terms) < 2 - loosely
        or not known.issuperset(terms)
        or is_negated(said) != is_negated(text)
    ):
        return False
    ours, theirs = ([w for w in stems(each) if w in terms or value_of(w)] for each in (said, text))
    return any(True for _ in starts_of(ours, theirs))


def is_negated(text: str) -> bool:
    return any(
        form in NEGATIONS for form in forms(re.sub(r"(?i)no (?:more|less|fewer) than", "", text))
    )


def _subject_is_a_case(claim: Claim) -> bool:
    """Whether a number in the subject says where, as in "a result of 6 should refer to 4.2"."""
    ours, theirs = values(claim.subject), values(claim.said)
    is_reference = ours and theirs and _kind(ours[-1]) == _kind(theirs[0]) != "count"
    return claim.leads_to and not is_reference


def _subject_is_old(claim: Claim, scope: Scope) -> bool:
    """Whether the claim's subject is the wording to replace, as in "three should be four"."""
    counts = bool(values(claim.subject)), bool(values(claim.said))
    if not find_words(claim.subject, scope.texts(), exactly=not all(counts)):
        return False
    is_like = abs(len(forms(claim.subject)) - len(forms(claim.said))) <= _SLACK
    return is_like and (all(counts) or (claim.is_literal and not any(counts)))


def _printed_value(claim: Claim, scope: Scope) -> Span | None:
    """The old number that ends a subject such as "the limit of 3"."""
    named = _ENDS_IN_VALUE.search(claim.subject)
    is_value = named and values(named["old"]) and values(claim.said)
    if not named or not is_value or says(claim.subject[: named.start("old")][-9:], "place.row"):
        return None
    return named.span("old") if find_words(named["old"], scope.texts()) else None


def find_words(words: str, texts: Sequence[TextRange], exactly: bool = False) -> list[TextRange]:
    """The places of some words: exactly, or else in other forms such as "3" for "three"."""
    said = forms(words)
    bare = said[1:] if said[:1] and said[0] in SMALL else said
    ways: list[tuple[list[str], Callable[[str], str]]] = [(said, str), (said, stem), (bare, stem)]
    for wanted, normal in ways[:1] if exactly else ways:
        found = [
            text.part(ours[at].start, ours[at + len(wanted) - 1].end)
            for text in texts
            for ours in [words_in(text.text)]
            for at in starts_of(list(map(normal, wanted)), [normal(word.form) for word in ours])
        ]
        if found:
            return found
    return []


def value_spans(text: str) -> list[Span]:
    """Each number, with those that it is listed with: "4, 5 or 6"."""
    spans: list[Span] = []
    for word in words_in(text):
        if value_of(word.form):
            gap = text[spans[-1][1] : word.start] if spans else "."
            joins = _JOINS_VALUES.fullmatch(gap) and (gap.strip() or word.form.isalpha())
            spans.append((spans.pop()[0] if joins else word.start, word.end))
    return spans


def _contrast(claim: Claim, scope: Scope) -> Plan:
    """Places "new, not old" at the old words. Their neighbours show where the new ones end."""
    assert claim.old
    texts, spans = scope.texts(), value_spans(claim.old)
    places, context = find_words(claim.old, texts), claim.text
    if not places and len(spans) == 1:
        places, context = find_words(claim.old[slice(*spans[0])], texts), f"{context} {claim.old}"
    beside = [*stems(claim.subject)[-1:], *stems(claim.said)[-3:]]
    place = best_place(places, f"{claim.topic} {context}", beside)
    found = _new_value(claim, place) if len(spans) == 1 else None
    splice, span, is_sure = found or _new_words(claim, place)
    plan = replacement(splice.place, splice.new)
    rest = f"{claim.subject} {claim.said[: span[0]]} {claim.said[span[1] :]} {claim.rest}"
    if not is_sure:
        plan.doubt = Reason.WORDING_UNCLEAR
    elif not scope.accounts_for(rest, place, leniently=True):
        plan.doubt = Reason.UNCLEAR_REMARK
    return plan


def _new_value(claim: Claim, place: TextRange) -> tuple[Splice, Span, bool] | None:
    """Replaces one number with another, if the words around them fit."""
    [(start, end)] = value_spans(place.text) or [(0, len(place.text))]
    old, said = place.part(start, end), claim.said
    sentence = sentence_around(old)
    others = values(
        f"{old.at(sentence.start, old.start).text} {old.at(old.end, sentence.end).text}"
    )
    spans = value_spans(said)
    fresh = [span for span in spans if not set(values(said[slice(*span)])) <= set(others)] or spans[
        -1:
    ]
    if not fresh:
        return None
    span = fresh[0] if claim.has_cue else fresh[-1]
    is_aside = claim.has_cue and span != spans[0]  # the cue's own number is in the rule already
    unit, own = stems(place.text[end:])[:1], stems(said[span[1] :])[:1]
    if unit and own and unit != own:
        return None
    splice, span = _with_unit(old, said, span)
    is_listed = any(
        s != (old.start, old.end) and s[0] <= old.start < s[1] for s in value_spans(old.whole)
    )
    is_several = len(words_in(said[slice(*fresh[0])])) > 1
    return (
        splice,
        span,
        len(fresh) == 1 and not (is_aside or _misfits(splice) or (is_listed and is_several)),
    )


def _with_unit(old: TextRange, said: str, span: Span) -> tuple[Splice, Span]:
    """Widens an edit to its unit where that changes too: "one hex" to "two hexes"."""
    ours, theirs = words_in(old.after), words_in(said[span[1] :])
    size = 0
    for at, (our, their) in enumerate(zip(ours[:3], theirs, strict=False)):
        if stem(our.form) != stem(their.form) and {our.form, their.form} != {"die", "dice"}:
            break
        size = (
            at + 1
            if our.form != their.form
            or (not at and "1" in values(f"{old.text} {said[slice(*span)]}"))
            else size
        )
    if size:
        old, span = (
            old.at(old.start, old.end + ours[size - 1].end),
            (span[0], span[1] + theirs[size - 1].end),
        )
    return Splice(old, said[slice(*span)]), span


def _kind(text: str) -> str:
    first = next(form for form in forms(text) if value_of(form))
    if re.fullmatch(r"[x×]\d+|\d+[x×]", first):
        return "multiple"
    if re.fullmatch(r"[a-z]\d{2,}[a-z]?|[a-z]?\d+(?:\.\d+)+[a-z]?", first):
        return "reference"
    ending = re.search(r"(?:st|[nr]d|th)$|(?<!hundr)(ed|ce)$", first)
    return "count" if not ending else ending[1] or "ordinal"


def _misfits(splice: Splice) -> bool:
    """Whether the new number is of another kind, or would leave a noun in the singular."""
    if _kind(splice.place.text) != _kind(splice.new) and not re.search(
        r"\b(?:a|one) $", splice.place.before
    ):
        return True
    was_one, is_one = (values(text) == ["1"] for text in (splice.place.text, splice.new))
    following = re.match(r"\s([^\W\d]+)", splice.place.after)
    if was_one == is_one or not following or not value_of(forms(splice.new)[-1]):
        return False
    return following[1].casefold() not in SMALL and not following[1].isupper()


def _new_words(claim: Claim, place: TextRange) -> tuple[Splice, Span, bool]:
    said = words_in(claim.said)
    ours = [stem(word.form) for word in said]
    old = [stem(form) for form in forms(place.text)]
    sentence = sentence_around(place)
    before = [stem(form) for form in forms(place.at(sentence.start, place.start).text)]
    after = [stem(form) for form in forms(place.at(place.end, sentence.end).text)]
    ends = (at for at in range(1, len(ours)) if after and ours[at] == after[0])
    stop = next(
        (at for at in ends if said[at].form not in SMALL or ours[at:] == after[: len(ours) - at]),
        len(ours),
    )
    starts = [
        at for at in range(stop) if ours[at] == old[0] or (at and before[-1:] == [ours[at - 1]])
    ]
    is_marked = (
        claim.has_cue or not before or all(w.form in SMALL for w in said[: max(0, stop - len(old))])
    )
    start = starts[-1] if starts else 0 if claim.has_cue or not before else max(0, stop - len(old))
    while start < stop - 1 and not starts and before[-1:] == [ours[start]]:
        start += 1
    span = said[start].start, said[stop - 1].end
    new = claim.said[slice(*span)]
    if start == 0 and not claim.subject and place.text[0].islower():
        new = new[0].lower() + new[1:]
    is_alike = (
        bool(values(new)) == bool(values(place.text))
        or claim.has_cue
        or "last" in (new, place.text)
    )
    fits = stop - start <= len(old) + _SLACK * (claim.has_cue or len(old) > 1) and is_alike
    return Splice(place, new), span, bool(starts or is_marked) and fits


def value_pairs(said: str, passage: TextRange) -> Iterator[tuple[TextRange, str]]:
    """Numbers that stand in the same place in both, and differ."""
    for old, span in _aligned_values(said, passage):
        if values(old.text) != values(said[slice(*span)]):
            yield old, said[slice(*span)]


def _aligned_values(said: str, passage: TextRange) -> list[tuple[TextRange, Span]]:
    def items(text: str) -> list[tuple[str, Span]]:
        spans = value_spans(text)
        words = (w for w in words_in(text) if not any(a <= w.start < b for a, b in spans))
        rest = [(stem(w.form), (w.start, w.end)) for w in words if w.form not in SMALL]
        return sorted([*rest, *(("#", span) for span in spans)], key=lambda item: item[1])

    ours, theirs = items(said), items(passage.text)
    return [
        (passage.part(*their[1]), our[1])
        for each in align([item[0] for item in ours], [item[0] for item in theirs])
        if each.same and each.ours.stop - each.ours.start > 1
        for our, their in zip(ours[each.ours], theirs[each.theirs], strict=True)
        if our[0] == "#"
    ]


def _restatement(claim: Claim, scope: Scope, corrects: bool) -> Plan:
    said, corrects = claim.text, corrects or claim.has_cue
    if (
        claim.has_cue
        and values(" ".join(forms(claim.subject)[-1:]))
        and values(" ".join(forms(claim.said)[:1]))
    ):
        raise UnplacedError(Reason.WORDS_MISSING)  # "8 should be 10", and the rule has no such 8
    best, score, margin = most_alike(said, scope)
    if best is None:
        raise UnplacedError(Reason.NO_WORDING)
    runs = [best, *(s for s in scope.sentences() if not s.overlaps(best))]
    fitting = [plan for run in runs if (plan := _new_values(claim, run, scope, corrects))]
    sure = [plan for plan in fitting if not plan.doubt]
    if len(sure) == 1 and (sure[0] is fitting[0] or margin == 0):
        return sure[0]
    if score < ALIKE and not (fitting and len(fitting[0].splices) == len(value_spans(said))):
        return Plan(doubt=Reason.NO_WORDING)  # a number or two line up by chance
    is_part = coverage(best.text, said) < _MOST_OF_A_SENTENCE
    if fitting and (score < ALIKE or claim.has_cue or is_part):
        return Plan(fitting[0].splices, fitting[0].doubt or Reason.PLACE_UNCLEAR)
    return _new_sentence(claim, without_mark(best), corrects and margin > 0)


def _new_values(claim: Claim, run: TextRange, scope: Scope, corrects: bool) -> Plan | None:
    """The edits for a claim that restates a passage with other numbers."""
    said = claim.text
    pairs, ours, theirs = _aligned_values(said, run), value_spans(said), value_spans(run.text)
    if not pairs and claim.has_cue and len(ours) == len(theirs) == 1:
        pairs = [(run.part(*theirs[0]), ours[0])]
    changed = [
        _with_unit(old, said, s) for old, s in pairs if values(old.text) != values(said[slice(*s)])
    ]
    # What stands before "should be" names a case or the old number, and is never the new one.
    if not changed or (claim.has_cue and any(span[0] < len(claim.subject) for _, span in changed)):
        return None
    rest = said
    for _, (start, end) in sorted(
        [*changed, *((None, span) for _, span in pairs)], key=lambda c: c[1]
    ):
        rest = rest[:start] + " " * (end - start) + rest[end:]
    splices = [splice for splice, _ in changed]
    # Both a sheet and its book may have a running line or an imprint, with other numbers in it.
    is_prose = ends_sentence(run.text) or list_mark(run.text)
    if not corrects and (not is_prose or any(_is_page_number(s.place) for s in splices)):
        return None
    is_close = (
        corrects
        or coverage(
            re.sub(r"\S*\d\S*", "", run.text), f"{said} {' '.join(s.place.text for s in splices)}"
        )
        >= _MOST_OF_A_SENTENCE
    )
    fits = scope.accounts_for(rest, run.at(splices[0].place.start, splices[-1].place.end))
    fits = (
        fits
        and len(pairs) == len(ours)
        and is_negated(said) == is_negated(run.text)
        and not any(map(_misfits, splices))
    )
    is_named = set(stems(rest)) & set(stems(run.text)) or len(value_spans(scope.body.text)) == 1
    plan = Plan(doubt=None if fits and is_close and is_named else Reason.UNCLEAR_REMARK)
    for splice in splices:
        plan.add(replacement(splice.place, splice.new))
    return plan


def _is_page_number(place: TextRange) -> bool:
    return any(page.start() <= place.start < page.end() for page in PAGE.finditer(place.whole))


def _new_sentence(claim: Claim, old: TextRange, corrects: bool) -> Plan:
    """Replaces a sentence that a correction restates with a few other words."""
    said = claim.text
    ours, theirs = forms(said), forms(old.text)
    differing = [each for each in align(ours, theirs) if not each.same]
    if claim.has_cue or "should" in ours or len(units(old, "sentence")) != 1:
        return Plan(doubt=Reason.NO_WORDING)
    plan = replacement(old.part(0, len(old.text.rstrip(".!"))), said)
    first = next(
        (
            at
            for at, form in enumerate(theirs)
            if form not in SMALL
            and stem(form) not in stems_of("contrast.general", "contrast.about_text")
        ),
        0,
    )
    is_one_change = len(differing) == 1 and differing[0].theirs.start > first
    drops_the_end = is_one_change and differing[0].ours.start == len(ours)
    if (
        not (corrects and is_one_change and likeness(said, old.text) >= _MOST_OF_A_SENTENCE)
        or drops_the_end
    ):
        plan.doubt = Reason.NO_WORDING
    return plan
