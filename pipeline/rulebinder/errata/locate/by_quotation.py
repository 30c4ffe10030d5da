"""Places a command by the words that it quotes from the rule."""

import re
from collections.abc import Sequence

from rulebinder.errata.locate.scope import Scope, best_place
from rulebinder.errata.locate.splices import TITLE, Plan, Splice, TextRange, removal, replacement
from rulebinder.errata.locate.text_units import select, sentence_around, units, without_mark
from rulebinder.errata.parse.instructions import Command, Wording
from rulebinder.errata.reasons import Reason, UnplacedError
from rulebinder.text.align import occurrences
from rulebinder.text.sentences import FINAL_STOPS
from rulebinder.text.words import SMALL, forms, words_in

_ELLIPSIS = re.compile(r"\s?(?:\.\s?){3,4}\s?|\s?…\s?")
_STOPS = ".,;:"


def place_quoted(command: Command, scope: Scope) -> Plan:
    rings = _rings(command, scope)
    if not command.old:
        return _insert(command, scope, rings)
    old, new = _bare(command.old, command.new)
    if not find_quoted(old, rings):
        old, new = (scope.book.respelt(words, scope.family) for words in (old, new))
    places = _beside(command, find_quoted(old, rings, command.every or bool(command.nth)))
    if new and len(forms(new)) > len(forms(old)) and (done := find_quoted(new, rings)):
        places = [place for place in places if not any(each.holds(place) for each in done)]
    if not places:
        if new and any(scope.accounts_for(command.context, p) for p in find_quoted(new, rings)):
            return Plan()
        raise UnplacedError(Reason.WORDS_MISSING)
    plan = Plan()
    for place in _chosen(places, command, scope, plan):
        plan.add(_replace(place, command, old, new) if new else _delete(place, command))
    return plan


def _rings(command: Command, scope: Scope) -> list[list[TextRange]]:
    if command.in_title:
        return [[TextRange.of(scope.record, TITLE, scope.view)]]
    if not any(step.picks and step.unit != "line" for step in command.place):
        return scope.rings()
    steps = [step for step in command.place if step.unit != "word" or not command.old]
    picked, is_sure = select(scope.body, steps)
    joined = [picked[0].at(picked[0].start, picked[-1].end)]
    return [joined] if is_sure else [[scope.body], joined]


def _bare(old: Wording, new: Wording | None) -> tuple[str, str]:
    """Both wordings without outer ellipses, or a last stop that is not part of the edit."""
    ours, theirs = (_ELLIPSIS.sub("…", w.text).strip("…") if w else "" for w in (old, new))
    if new and ours[-1:] in ":;," and theirs[-1:] == "." and not old.ends_clause:
        return ours, theirs
    if new and theirs[-1:] in _STOPS and (new.ends_clause or theirs[-1:] == ours[-1:]):
        theirs = theirs[:-1]
    if ours[-1:] in _STOPS and (
        old.ends_clause
        or (new and ours[-1] == "." != theirs[-1:])
        or (new and new.text[-1:] == ours[-1:])
    ):
        ours = ours[:-1]
    return ours, theirs


def find_quoted(
    quoted: str, rings: Sequence[Sequence[TextRange]], every: bool = False
) -> list[TextRange]:
    """The places of quoted words, in the nearest group of passages that has them.

    A farther group wins if it has them once and the nearer twice.
    """
    found = [
        [place for passage in ring for place in _within(quoted, passage, every)] for ring in rings
    ]
    first = next((places for places in found if places), [])
    inner = (ps for ps in found if len(ps) == 1 and any(p.holds(ps[0]) for p in first))
    return next(inner, first)


def _within(quoted: str, passage: TextRange, every: bool) -> list[TextRange]:
    """The places of a quotation in a passage, exact ones first. Dots stand for any words."""
    first, *others = [quoted] if quoted in passage.text else quoted.split("…")
    if not words_in(first):
        return [
            passage.part(*m.span()) for m in re.finditer(re.escape(first), passage.text) if first
        ]
    places = []
    for start, end in occurrences(first, passage.text):
        for part in others:
            ends = [end + span[1] for span in occurrences(part, passage.text[end:])]
            end = ends[0] if len(ends) == 1 else len(passage.text) + 1
        if end <= len(passage.text):
            places.append(_with_marks(passage.part(start, end), quoted))
    if every:
        return places
    whole = [p for p in places if not (p.before.endswith("-") or p.after.startswith("-"))]
    exact = [place for place in whole if place.text[1:] == quoted[1:]]
    return exact or whole or [p for p in places if not re.search(r"(?i)\b(?:non|un)-$", p.before)]


def _with_marks(place: TextRange, quoted: str) -> TextRange:
    """Widens a place to the brackets and stops that both the quotation and the rule have."""
    words = words_in(quoted)
    head, tail = quoted[: words[0].start], quoted[words[-1].end :]
    start = place.start - next(
        n
        for n in range(len(head), -1, -1)
        if _same(place.before[len(place.before) - n :], head[len(head) - n :])
    )
    return place.at(
        start,
        place.end + next(n for n in range(len(tail), -1, -1) if _same(place.after[:n], tail[:n])),
    )


def _same(ours: str, theirs: str) -> bool:
    return re.sub("[“”‘’']", '"', ours) == re.sub("[“”‘’']", '"', theirs)


def _beside(command: Command, places: list[TextRange]) -> list[TextRange]:
    if command.after:
        wanted = forms(command.after.text)
        places = [place for place in places if forms(place.before)[-len(wanted) :] == wanted]
    if command.before:
        wanted = forms(command.before.text)
        places = [place for place in places if forms(place.after)[: len(wanted)] == wanted]
    return places


def _chosen(places: list[TextRange], command: Command, scope: Scope, plan: Plan) -> list[TextRange]:
    if command.nth:
        if abs(command.nth) > len(places):
            raise UnplacedError(Reason.WORDS_MISSING)
        places = [places[command.nth - (command.nth > 0)]]
    elif not command.every:
        places = [best_place(places, f"{command.topic} {command.context}")]
    if not all(scope.accounts_for(command.context, place, leniently=True) for place in places):
        plan.doubt = Reason.UNCLEAR_REMARK
    return places


def _replace(place: TextRange, command: Command, old: str, new: str) -> Plan:
    if "…" in new:
        return _replace_parts(place, old, new)
    # This printing may end the old words with another mark than the entry quotes.
    meets_mark = new[-1] in _STOPS and re.match(rf"[{_STOPS}](?!\S)", place.after)
    if meets_mark and new[-1] == place.after[0]:
        new, meets_mark = new[:-1], None
    plan = replacement(place, new)
    if meets_mark:
        plan.doubt = Reason.WORDING_UNCLEAR
    if command.as_unit == "sentence" and not _is_sentence(place):
        plan.doubt = Reason.PLACE_UNCLEAR
    return plan


def _replace_parts(place: TextRange, old: str, new: str) -> Plan:
    if old.count("…") != new.count("…"):
        raise UnplacedError(Reason.WORDING_UNCLEAR)
    plan, rest = Plan(), place
    for before, after in zip(old.split("…"), new.split("…"), strict=True):
        part = rest.part(*occurrences(before, rest.text)[0])
        plan.add(replacement(part, after))
        rest = rest.at(part.end, rest.end)
    return plan


def repeats_neighbour(place: TextRange, new: str) -> bool:
    """Whether the new words repeat those beside the place, so that more must go than is quoted."""
    sentence, said, old = sentence_around(place), forms(new), forms(place.text)
    before = forms(place.at(sentence.start, place.start).text)
    after = forms(place.at(place.end, sentence.end).text)
    for size in range(1, len(said) + 1):
        if (
            said[:size] == before[-size:] != old[:size]
            or said[-size:] == after[:size] != old[-size:]
        ):
            return True
    return False


def _is_sentence(place: TextRange) -> bool:
    return forms(without_mark(sentence_around(place)).text) == forms(place.text)


def _delete(place: TextRange, command: Command) -> Plan:
    assert command.old
    sentence = sentence_around(place)
    picks = any(step.unit in ("sentence", "item") for step in command.place)
    is_shortened = command.old.is_shortened and (command.as_unit or picks)
    if _is_sentence(place) or is_shortened:
        is_item = (
            len(
                units(
                    place.at(
                        sentence.start,
                        sentence.end + (place.whole[sentence.end :] + "\n").index("\n"),
                    ),
                    "sentence",
                )
            )
            == 1
        )
        return removal(sentence if is_item else without_mark(sentence))
    plan = removal(place)
    points_only = command.as_unit or command.old.is_shortened or command.is_reference
    if (
        points_only
        or (picks and command.old.text[0].isupper() and place.start == sentence.start)
        or (forms(place.before)[-1:] in (["and"], ["or"]) and place.after[:1] in _STOPS)
    ):
        plan.doubt = Reason.PLACE_UNCLEAR
    return plan


def _insert(command: Command, scope: Scope, rings: Sequence[Sequence[TextRange]]) -> Plan:
    anchor = command.after or command.before
    if command.verb != "insert" or not anchor or not command.new:
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    places = find_quoted(_bare(anchor, None)[0], rings)
    new, said = command.new.text, forms(command.new.text)
    if command.after:
        ahead = forms(command.before.text) if command.before else []
        done = [p for p in places if forms(p.after)[: len(said) + len(ahead)] == said + ahead]
        places = [place for place in places if forms(place.after)[: len(ahead)] == ahead]
    else:
        done = [place for place in places if forms(place.before)[-len(said) :] == said]
    if said and done:
        return Plan()
    plan = Plan()
    for place in _chosen(places, command, scope, plan):
        sentence = sentence_around(place)
        is_sentence = new[:1].isupper() and new[-1] in f"{FINAL_STOPS})" and len(said) > 2
        gap = (
            place.at(place.end, sentence.end)
            if command.after
            else place.at(sentence.start, place.start)
        )
        if is_sentence and (command.as_unit or not forms(gap.text)):
            plan.add(beside(sentence, new, after=bool(command.after)))
            continue
        words = new[:-1] if command.new.ends_clause and new[-1] == "." else new
        plan.add(beside(place, words, after=bool(command.after)))
        if is_sentence and said[0] in SMALL:
            plan.doubt = Reason.PLACE_UNCLEAR
    return plan


def beside(place: TextRange, new: str, after: bool, gap: str = " ") -> Plan:
    """An insertion next to a place."""
    if after:
        is_doubled = new[-1:] in _STOPS and place.after[:1] in _STOPS and place.after
        new = new[:-1] if is_doubled else new
        text = new if new[0] in ",;:.)" or not place.whole else gap + new
        return Plan([Splice(place.at(place.end, place.end), text)])
    first = place.text.split()[0] if place.text else ""
    if (
        gap == " "
        and new[-1] not in f"{FINAL_STOPS}:"
        and place.start == sentence_around(place).start
    ):
        stays = not first.istitle() or (
            first.lower() not in SMALL and first.lower() not in place.whole and first in place.after
        )
        lowered = first if stays else first.lower()
        return Plan([Splice(place.part(0, len(first)), f"{new[0].upper()}{new[1:]} {lowered}")])
    return Plan([Splice(place.at(place.start, place.start), new + gap)])
