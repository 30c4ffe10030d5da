"""Places a command that quotes nothing of the rule: by position, or by resemblance."""

import itertools
import re
from collections.abc import Sequence

from rulebinder.errata.locate.passages import select, sentence_around, units, without_mark
from rulebinder.errata.locate.quoted import beside
from rulebinder.errata.locate.scope import Scope
from rulebinder.errata.locate.splices import (
    BODY,
    TITLE,
    Passage,
    Plan,
    Splice,
    removal,
    replacement,
)
from rulebinder.errata.parse.instructions import ELLIPSES, Command, Step
from rulebinder.errata.reasons import Reason, UnplacedError
from rulebinder.text.align import align, coverage, likeness, occurrences, starts_of
from rulebinder.text.lists import BULLET, list_mark
from rulebinder.text.sentences import sentence_spans
from rulebinder.text.words import SMALL, forms, stems, words_in

ALIKE = 0.5  # likeness from which a wording is a new version of a passage
_NEARLY_THE_SAME = 0.7
_MARGIN = 0.2  # by which the most alike passage must beat the others
_LABEL = re.compile(
    r"(?:[A-Z][\w'’-]*\s?){1,4}:\s+(?=[A-Z])|(?:[A-Z]{2,}\s)*[A-Z]{5,}\s(?=[A-Z][a-z])"
)
_ENDS_SENTENCE = re.compile(r"[.!?][\"”’)\]]*$")


def place_counted(command: Command, scope: Scope) -> Plan:
    if command.in_title and command.new and not scope.record.table:
        plan = replacement(
            Passage.of(scope.record, TITLE, scope.view), command.new.text.rstrip(".")
        )
        return Plan(plan.splices, Reason.OTHER_TEXT if scope.strangers(command.context) else None)
    picked, doubt = _picked(command, scope)
    if command.verb == "insert":
        plan = _insert(command, scope, picked)
    elif command.verb == "delete":
        plan = _delete(command, scope, picked)
    else:
        plan, doubt = _replace(command, scope, picked, doubt)
        if command.only_adds and len(plan.splices) == 1:
            plan = _only_addition(plan.splices[0], command.only_adds) or plan
    places = [splice.place for splice in plan.splices] if picked else []
    if scope.strangers(command.context, places[0] if places else None):
        doubt = Reason.UNCLEAR_REMARK
    return Plan(plan.splices, plan.doubt or doubt) if plan.splices or plan.doubt else plan


def _only_addition(splice: Splice, added: str) -> Plan | None:
    """The entry says which word was left out, so any other that it lacks is loose quoting."""
    ours, theirs = words_in(splice.place.text), words_in(splice.new)
    differing = [s for s in align([w.form for w in ours], [w.form for w in theirs]) if not s.same]
    gains = [each for each in differing if theirs[each.theirs]]
    if len(gains) != 1 or ours[gains[0].ours] or gains[0].ours.start == len(ours):
        return None
    words, at = theirs[gains[0].theirs], ours[gains[0].ours.start].start
    new = splice.new[words[0].start : theirs[gains[0].theirs.stop].start]
    return Plan([Splice(splice.place.part(at, at), new)]) if forms(new) == forms(added) else None


def _picked(command: Command, scope: Scope) -> tuple[list[Passage], Reason | None]:
    """The passages that it names; none if it names only the rule."""
    steps = command.place
    if command.verb == "insert" and not (command.side or command.edge):
        steps = [step for step in steps if step is not _own_position(command)]
    if any(step.unit == "line" for step in steps) and not _counts(steps):
        return [], Reason.PLACE_UNCLEAR
    if _counts(steps):
        picked, is_sure = select(scope.body, steps)
        from_end = scope.has_sub_rules and any(min(step.positions, default=0) < 0 for step in steps)
        return picked, None if is_sure and not from_end else Reason.PLACE_UNCLEAR
    about = scope.strangers(command.context)
    if command.as_unit and about and (command.verb != "insert" or command.side):
        found = [u for u in units(scope.body, command.as_unit) if set(about) <= set(stems(u.text))]
        if len(found) != 1:
            raise UnplacedError(Reason.PLACE_UNCLEAR if found else Reason.WORDS_MISSING)
        return found, None
    return [], None


def _counts(steps: Sequence[Step]) -> bool:
    return any(step.picks and step.unit != "line" for step in steps)


def _own_position(command: Command) -> Step | None:
    """In "add a fourth bullet", the place is that of the new wording itself."""
    return command.place[-1] if command.place and command.names_new_place else None


def _joined(picked: Sequence[Passage]) -> Passage:
    if any(forms(a.at(a.end, b.start).text) for a, b in itertools.pairwise(picked)):
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    return picked[0].at(picked[0].start, picked[-1].end)


def _whole(command: Command, scope: Scope) -> Passage:
    """The rule's body, for a command that says that it means all of it."""
    if command.as_unit and len(units(scope.body, command.as_unit)) != 1:
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    return scope.body


def _delete(command: Command, scope: Scope, picked: Sequence[Passage]) -> Plan:
    if picked:
        is_sentence = command.place and command.place[-1].unit == "sentence"
        runs = list(picked) if _has_gaps(picked) else [_joined(picked)]
        plan = Plan(doubt=Reason.PLACE_UNCLEAR if command.edge or command.side else None)
        for run in runs:
            keeps_mark = is_sentence and list_mark(run.text) and run.after[:1] == " "
            plan.add(removal(without_mark(run) if keeps_mark else run))
        return plan
    if command.edge or command.side:
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    body = _whole(command, scope)
    if scope.heading:
        return removal(scope.heading)
    doubt = Reason.PLACE_UNCLEAR if scope.has_sub_rules and not command.whole else None
    texts = [body] if doubt or command.as_unit else [*scope.texts(), *scope.cells()]
    return Plan([Splice(text, "") for text in texts if text.text], doubt)


def _has_gaps(picked: Sequence[Passage]) -> bool:
    return any(forms(a.at(a.end, b.start).text) for a, b in itertools.pairwise(picked))


def _replace(
    command: Command, scope: Scope, picked: Sequence[Passage], doubt: Reason | None
) -> tuple[Plan, Reason | None]:
    assert command.new
    new = without_head(command.new.text, scope)
    if command.new.is_shortened or any(dots in new for dots in ELLIPSES):
        return _replace_part(new, scope, picked), None
    if command.edge or command.side:
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    best, score, margin = most_alike(new, scope)
    if not picked:
        return _replace_unnamed(command, scope, new, best, score, margin), None
    place = _joined(picked)
    fit = likeness(new, place.text)
    if best and not place.overlaps(best) and score >= max(ALIKE, fit + _MARGIN):
        return _rewrite(best, new), Reason.PLACE_UNCLEAR
    if best and best.holds(place) and score >= max(_NEARLY_THE_SAME, fit + _MARGIN):
        return _rewrite(best, new), Reason.PLACE_UNCLEAR
    unit = min((step.unit for step in command.place), key=lambda unit: unit != "word", default="")
    if unit == "word":
        return replacement(place, new.rstrip(".")), doubt
    plan = _rewrite(place, new)
    if fit < ALIKE / 2 and (command.is_implied or not (is_sentence(new) or list_mark(place.text))):
        plan.doubt = Reason.NO_WORDING
    elif not command.new.has_marks and _runs_on(new, place, command):
        plan.doubt = Reason.WORDING_UNCLEAR
    elif not is_sentence(new) and is_sentence(place.text) and coverage(place.text, new) < ALIKE:
        plan.doubt = Reason.PLACE_UNCLEAR
    return plan, None if fit >= ALIKE and fit >= score - 0.01 else doubt


def _runs_on(new: str, place: Passage, command: Command) -> bool:
    """Unquoted wording has a sentence more than was named, and it is nothing like the old."""
    if not any(step.unit == "sentence" for step in command.place):
        return False
    ours = units(Passage(place.record, BODY, new, 0, len(new)), "sentence")
    surplus = ours[len(units(place, "sentence")) :]
    return any(coverage(sentence.text, place.text) < ALIKE for sentence in surplus)


def _replace_unnamed(
    command: Command, scope: Scope, new: str, best: Passage | None, score: float, margin: float
) -> Plan:
    """It says only that the rule, or something in it, should read so."""
    body = scope.body
    if not is_sentence(new) and not (command.whole or scope.only):
        return _replace_part(f"…{new}…" if new[:1].islower() else f"{new}…", scope, [])
    is_part = best and not best.holds(body) and score >= ALIKE and margin >= _MARGIN / 2
    if (
        command.as_unit
        and not command.whole
        and not scope.only
        and len(units(body, command.as_unit)) != 1
    ):
        alike = sorted((likeness(new, u.text), u.start, u) for u in units(body, command.as_unit))
        if not alike or alike[-1][0] < max(ALIKE, alike[-2][0] + _MARGIN):
            raise UnplacedError(Reason.PLACE_UNCLEAR)
        return _rewrite(alike[-1][2], new)
    is_most = coverage(body.text, new) >= ALIKE and len(new) >= _NEARLY_THE_SAME * len(body.text)
    is_most = is_most or _has_both_ends(new, body)
    if command.whole or is_most or (not is_part and not command.is_implied):
        plan = _rewrite(_whole(command, scope), new)
        is_single = len(units(body, "sentence")) == 1
        if scope.has_sub_rules or not (command.whole or command.names_rule or is_most or is_single):
            plan.doubt = Reason.PLACE_UNCLEAR
        return plan
    if not best or not is_part:
        raise UnplacedError(Reason.NO_WORDING)
    plan = _rewrite(best, new)
    if command.names_rule or score < _NEARLY_THE_SAME:
        plan.doubt = Reason.PLACE_UNCLEAR if plan.splices else None
    return plan


def _has_both_ends(new: str, body: Passage) -> bool:
    """Whether a wording begins like the rule's first sentence and ends like its last."""
    ours, theirs = [new[slice(*span)] for span in sentence_spans(new)], units(body, "sentence")
    return len(ours) > 1 < len(theirs) and all(
        likeness(ours[at], theirs[at].text) >= ALIKE for at in (0, -1)
    )


def most_alike(new: str, scope: Scope) -> tuple[Passage | None, float, float]:
    """The run of sentences that is most like a wording, its likeness, and its lead over others."""
    longest = len(re.findall(r"[.!?]\s", new)) + 2
    runs = [
        (likeness(new, run.text), -size, run)
        for text in scope.texts()
        for sentences in [units(text, "sentence")]
        for size in range(1, longest + 1)
        for first, last in zip(sentences, sentences[size - 1 :], strict=False)
        for run in [text.at(first.start, last.end)]
    ]
    if not runs:
        return None, 0.0, 0.0
    score, _, best = max(runs, key=lambda each: each[:2])
    rival = max((other for other, _, run in runs if not run.overlaps(best)), default=0.0)
    return best, score, score - rival


def _rewrite(place: Passage, new: str) -> Plan:
    """A passage keeps its bullet or label, and its last stop, where the wording gives none."""
    if list_mark(place.text) and (not list_mark(new) or BULLET.match(new)):
        place, new = without_mark(place), new[len(list_mark(new)) :]
    place = _without_label(place, new)
    if (
        not _ENDS_SENTENCE.search(new)
        and new[-1:] != ":"
        and place.text[-1:] in (".", ";", ",", ":")
    ):
        place, new = place.part(0, len(place.text) - 1), new.rstrip(",;")
    if not _ENDS_SENTENCE.search(place.text) and list_mark(place.before.rpartition("\n")[2]):
        new = new.removesuffix(".")
    return replacement(place, new)


def _without_label(place: Passage, new: str) -> Passage:
    """A run-in heading such as "PROCEDURE:" is no part of the sentence after it."""
    label = _LABEL.match(place.text)
    return (
        place.part(label.end(), len(place.text))
        if label and not _LABEL.match(new) and ":" not in new[:50]
        else place
    )


def _replace_part(new: str, scope: Scope, picked: Sequence[Passage]) -> Plan:
    """Shortened wording is placed by the words next to its dots."""
    plan = Plan()
    pieces = re.split(r"\s?(?:\.{3,4}|…)\s?", new)
    for at, piece in enumerate(pieces):
        if forms(piece):
            plan.add(_replace_piece(piece, at > 0, at < len(pieces) - 1, scope, picked))
    return plan


def _replace_piece(
    piece: str, is_open: bool, stays_open: bool, scope: Scope, picked: Sequence[Passage]
) -> Plan:
    texts = [_joined(picked)] if picked else scope.texts()
    if any(occurrences(piece, text.text) for text in texts) and (
        stays_open or _ends_any(piece, texts)
    ):
        return Plan()
    head = _anchor(piece, texts, at_start=True) if is_open else None
    rest = [text.at(head.start, text.end) for text in texts if text.holds(head)] if head else texts
    tail = _anchor(piece, rest, at_start=False) if stays_open else None
    known = head or tail
    if known is None or (is_open and not head) or (stays_open and not tail):
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    first, last = (picked[0], picked[-1]) if len(picked) > 1 else [sentence_around(known)] * 2
    start = head.start if head else _without_label(without_mark(first), piece).start
    place = known.at(start, tail.end if tail else last.end)
    plan = replacement(place, piece.rstrip(",;")) if tail else _rewrite(place, piece)
    beyond = place.at(place.end, len(place.whole)).text if not tail else ""
    outside = place.at(0, place.start).text if not head else ""
    rows = re.split(r"(?<=[.!?])\s", piece)
    spills = (
        len(rows) > 1
        and max(coverage(rows[-1], beyond), coverage(rows[0], outside)) >= _NEARLY_THE_SAME
    )
    ending = None if stays_open else _anchor(piece, [place], at_start=False)
    drops_the_end = ending and forms(place.at(ending.end, place.end).text)
    if spills or drops_the_end or len(forms(place.text)) > 2 * len(forms(piece)) + 3:
        plan.doubt = Reason.PLACE_UNCLEAR
    return plan


def _ends_any(piece: str, texts: Sequence[Passage]) -> bool:
    said = forms(piece)
    return any(
        forms(s.text)[-len(said) :] == said for text in texts for s in units(text, "sentence")
    )


def _anchor(piece: str, texts: Sequence[Passage], at_start: bool) -> Passage | None:
    """The one place that has the longest run of the piece's first, or last, words."""
    said = forms(piece)
    for size in range(len(said), 0, -1):
        run = said[:size] if at_start else said[-size:]
        found = [
            text.part(words[at].start, words[at + size - 1].end)
            for text in texts
            for words in [words_in(text.text)]
            for at in starts_of(run, forms(text.text))
        ]
        if found:
            return found[0] if len(found) == 1 and (size > 1 or run[0] not in SMALL) else None
    return None


def _insert(command: Command, scope: Scope, picked: Sequence[Passage]) -> Plan:
    assert command.new
    new = command.new.text.strip("… ").removeprefix("...").strip()
    if any(occurrences(new, text.text) for text in scope.texts()) and (
        is_sentence(new) or len(forms(new)) > 2
    ):
        return Plan()
    place = _joined(picked) if picked else _without_announcement(scope.body)
    unit = command.as_unit or ("item" if list_mark(new) else None)
    after = command.side != "before" and (command.edge != "start" or command.side == "after")
    if command.side and command.edge == "start" and picked:
        place = picked[0]  # between two
    if own := _own_position(command):
        place, after = _neighbour(place, own)
        unit = own.unit
    elif command.side and not picked and not (command.names_rule or scope.only):
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    place = place if after else _without_label(place, new)
    items = units(place, "item")
    if unit == "item" and items:
        return _insert_item(items[-1 if after else 0], new, after)
    if not is_sentence(new) and unit not in ("paragraph", "sentence", "item"):
        return _insert_words(place, new, after, command)
    ends_in_list = after and items and items[-1].end == place.end and not picked
    between_paragraphs = (
        command.side
        and unit is None
        and command.place[-1:]
        and command.place[-1].unit == "paragraph"
    )
    gap = "\n\n" if unit in ("paragraph", "item") or ends_in_list or between_paragraphs else " "
    plan = beside(
        place, new if _ENDS_SENTENCE.search(new) or "\n" in new else f"{new}.", after, gap
    )
    if (
        command.place
        and command.place[-1].unit == "sentence"
        and not (own or command.side or command.edge)
    ):
        plan.doubt = Reason.PLACE_UNCLEAR
    elif command.is_reported and not (picked or command.edge):
        plan.doubt = Reason.PLACE_UNCLEAR  # a change list need not mean the end
    elif command.is_implied and any(
        likeness(new, s.text) >= _NEARLY_THE_SAME for s in scope.sentences()
    ):
        plan.doubt = Reason.PLACE_UNCLEAR  # it restates a sentence
    return plan


def _without_announcement(body: Passage) -> Passage:
    """A last line such as "CASES:" belongs to what follows."""
    label = re.search(r"\s+[A-Z][A-Za-z ]{2,20}:$", body.text)
    return body.part(0, label.start()) if label and "\n" in label[0] else body


def _neighbour(within: Passage, own: Step) -> tuple[Passage, bool]:
    """The unit beside which a new one takes this position, and whether it goes after it."""
    choices = units(within, own.unit)
    position = own.positions[0] if own.positions else len(choices) + 1
    if not choices or position < -1 or position > len(choices) + 1:
        raise UnplacedError(Reason.PLACE_UNCLEAR)
    return (
        (choices[-1], True)
        if position in (-1, len(choices) + 1)
        else (choices[position - 1], False)
    )


def _insert_item(item: Passage, new: str, after: bool) -> Plan:
    mark = list_mark(item.text)
    if BULLET.match(mark):
        new = mark + new[len(list_mark(new)) :]
    plan = beside(item, new, after, "\n" + item.before.rpartition("\n")[2])
    return Plan(plan.splices, None if list_mark(new) else Reason.WORDING_UNCLEAR)


def _insert_words(place: Passage, new: str, after: bool, command: Command) -> Plan:
    """Words that are no sentence go inside one, before its stop."""
    words = place.part(0, len(place.text.rstrip(".!?;"))) if after else without_mark(place)
    plan = beside(words, new.removesuffix("."), after)
    is_placed = after and (command.edge or (command.place and new[0] in ",;("))
    return Plan(plan.splices, None if is_placed else Reason.PLACE_UNCLEAR)


def is_sentence(text: str) -> bool:
    first = text[len(list_mark(text)) :].lstrip("(\"“‘'[")[:1]
    return first.isupper() and bool(_ENDS_SENTENCE.search(text) or len(forms(text)) > 4)


def without_head(new: str, scope: Scope) -> str:
    """Wording for a rule often repeats its number and its title."""
    for head in filter(None, [scope.record.number, scope.record.title]):
        found = re.match(
            rf"(?i)[\[(]?{re.escape(head)}(?:[\])]?[.:]\s+|[\])]\s+|\n+|\s[-–—]\s|(?<=\d)\s+)", new
        )
        new = new[found.end() :] if found else new
    return new
