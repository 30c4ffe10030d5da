"""Tokens become commands.

There are no sentence templates. Each quotation takes its role from the cue beside it, and a
command ends where the next verb or quotation no longer fits into it.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulebinder.errata.parse.instructions import Command, Verb, Wording
from rulebinder.errata.parse.tokens import Token, position_of
from rulebinder.errata.reasons import Reason
from rulebinder.errata.vocabulary import first_name, pattern, says

_VERBS: dict[str, Verb] = {
    "change": "replace",
    "becomes": "replace",
    "substitute": "replace",
    "delete": "delete",
    "add": "insert",
}
_ROLE_AFTER_CUE = {
    **dict.fromkeys(["change", "delete", "says", "not"], "old"),
    **dict.fromkeys(["to", "becomes", "add", "substitute"], "new"),
    "after": "after",
    "between": "after",
    "before": "before",
}
_ROLE_BEFORE_CUE = {
    **dict.fromkeys(["change", "delete", "becomes", "to", "wrong"], "old"),
    **dict.fromkeys(["not", "add"], "new"),
}
_PLACES = {"place", "end", "start", "rule", "rule_word", "title", "whole", "name"}
_LIGHT = {"filler", "unit", "position", "every", ":", ","}
_PREPOSITIONS = {"to", "after", "before", "between", "says"}
_LONGEST_TOPIC = 3  # words
_OCCURRENCE = re.compile(r"(?i)occurrence|instance|mention")
_PAST = re.compile(r"(?i)\w+ed")


def commands_in(tokens: Sequence[Token], open_command: Command | None = None) -> list[Command]:
    """The commands in a sentence.

    The last may be incomplete, and is passed to the next sentence as `open_command`.
    """
    tokens = [_as_auxiliary(token, tokens[at + 1 :]) for at, token in enumerate(tokens)]
    roles = _roles(tokens)
    commands: list[Command] = []
    for clause in _clauses(tokens, roles):
        earlier = commands[-1] if commands else None
        commands.append(_command(tokens, roles, clause, earlier, open_command))
        open_command = None
    return commands


def is_complete(command: Command) -> bool:
    if command.verb != "delete":
        return command.new is not None
    return bool(
        command.old
        or command.place
        or command.as_unit
        or not command.context
        or command.is_editorial
    )


def _as_auxiliary(token: Token, following: Sequence[Token]) -> Token:
    """Treats the first verb of "should be deleted" or "was changed" as no command."""
    is_passive = following and following[0].kind in ("change", "delete", "add")
    if token.kind in ("becomes", "says") and is_passive and token.text.lower() != "for":
        return replace(token, kind="filler")
    return token


def _roles(tokens: Sequence[Token]) -> dict[int, str]:
    """The role of each quotation, by position: old, new, after or before."""
    roles: dict[int, str] = {}
    previous_cue = ""
    for at in (at for at, token in enumerate(tokens) if token.kind == "quote"):
        cue, following = _cue_before(tokens, at), _cue_after(tokens, at)
        role = _ROLE_AFTER_CUE.get(cue) or _ROLE_BEFORE_CUE.get(following)
        is_for = at > 1 and tokens[at - 1].text == "for" and roles.get(at - 2) == "old"
        is_paired = following == "says" and any(t.kind == "quote" for t in tokens[at + 1 :][:3])
        if is_for or (cue == "change" and following != "to" and _announces(tokens[:at])):
            role = "new"
        elif cue == "substitute" and following == "to":
            role = "old"
        elif not role and is_paired:
            role = "old" if tokens[at + 1].text == "for" else "new"  # a misprint of "x" for "y"
        elif cue == "and" and previous_cue == "between":
            role = "before"
        elif not role and cue in ("and", "quote") and roles:
            role = roles[max(roles)]
        elif not role and at and tokens[at - 1].kind == ":":
            role = "new"
        if role:
            roles[at] = role
        previous_cue = cue
    return roles


def _announces(tokens: Sequence[Token]) -> bool:
    """Whether the words after the colon are new wording, as in "replace the last sentence:"."""
    names_place = any(token.kind in ("place", "whole", "rule", "rule_word") for token in tokens)
    names_place = names_place or any(token.text.lower().startswith("rew") for token in tokens)
    return names_place and (tokens[-1].kind == ":" or tokens[-1].text in ("follows", "below"))


def _cue_before(tokens: Sequence[Token], at: int) -> str:
    """The cue that governs a quotation from before it.

    In "add to the end: …", "to" belongs to the place.
    """
    has_colon, passed = at and tokens[at - 1].kind == ":", False
    for token in reversed(tokens[:at]):
        if token.kind in _PLACES or (has_colon and token.kind == "word"):
            passed = True
        elif token.kind not in _LIGHT and not (passed and token.kind in {*_PREPOSITIONS, "and"}):
            return token.kind
    return ""


def _cue_after(tokens: Sequence[Token], at: int) -> str:
    """The cue that follows a quotation. Only a verb counts across other words."""
    passed = False
    for token in tokens[at + 1 :]:
        if token.kind == "word" or (passed and token.kind in ("to", "says")):
            if says(token.text, "remark.clarifies"):
                return ""
            passed = True
        elif token.kind not in _LIGHT | _PLACES:
            return token.kind
    return ""


def _clauses(tokens: Sequence[Token], roles: dict[int, str]) -> list[range]:
    starts, last = [0], 0
    filled: set[str] = set()
    for at, token in enumerate(tokens):
        slot = roles.get(at) or (token.kind if token.kind in ("change", "delete", "add") else "")
        if token.kind == "place":
            filled.add("place")
        if not slot:
            continue
        is_whole = "new" in filled or ("delete" in filled and bool(filled & {"old", "place"}))
        has_verb = not filled.isdisjoint(_VERBS) or {"old", "new"} <= filled
        is_surplus = has_verb if slot in _VERBS else slot in filled
        is_surplus = is_surplus or (slot == "old" and "add" in filled)
        cut = _cut(tokens, last, at)
        leads_on = slot in ("after", "before") and any(t.kind == "add" for t in tokens[at:][:4])
        if is_whole and cut is not None and (is_surplus or leads_on):
            starts.append(cut)
            filled = {"place"} if any(t.kind == "place" for t in tokens[cut:at]) else set()
            filled |= {"delete"} if slot == "old" and _repeats_delete(tokens, cut) else set()
        filled.add(slot)
        last = at
    return [range(a, b) for a, b in zip(starts, [*starts[1:], len(tokens)], strict=True)]


def _repeats_delete(tokens: Sequence[Token], cut: int) -> bool:
    verbs = [token.kind for token in tokens[:cut] if token.kind in _VERBS]
    return verbs[-1:] == ["delete"]


def _cut(tokens: Sequence[Token], last: int, at: int) -> int | None:
    """Where two commands part: at a semicolon, else at "and", else at a comma."""
    ranks = {";": 0, "and": 1, ",": 2}
    marks = [
        (ranks.get(token.text, ranks[token.kind]), nth)
        for nth, token in enumerate(tokens[last:at], last)
        if token.kind in ("and", ",")
    ]
    return min(marks)[1] if marks else None


def _command(
    tokens: Sequence[Token],
    roles: dict[int, str],
    clause: range,
    earlier: Command | None,
    opened: Command | None,
) -> Command:
    command = replace(opened, place=[*opened.place]) if opened else Command(is_implied=True)
    own = tokens[clause.start : clause.stop]
    verbs = [token for token in own if token.kind in _VERBS]
    if verbs:
        _note_verbs(command, verbs, own)
    elif earlier:
        command.verb, command.is_implied = earlier.verb, earlier.is_implied
    colon = next((at for at in clause if tokens[at].kind not in ("word", "filler", "position")), 0)
    if not earlier and 0 < colon - clause.start <= _LONGEST_TOPIC and tokens[colon].text == ":":
        command.topic = " ".join(token.text for token in tokens[clause.start : colon])
        clause = range(colon, clause.stop)
    context = [command.context]
    for at in clause:
        if at in roles:
            _fill(command, roles[at], tokens[at])
        elif not _takes(command, tokens, at):
            context += [*_preposition(tokens[clause.start : at]), tokens[at].text]
    command.context = pattern("remark.counts_text").sub("", " ".join(filter(None, context))).strip()
    if not verbs and _lacks_a_verb(command, earlier, [token.kind for token in own]):
        command.doubt = Reason.UNCLEAR_REMARK
    _reconcile(command, verbs)
    return command


def _note_verbs(command: Command, verbs: Sequence[Token], clause: Sequence[Token]) -> None:
    kinds = {_VERBS[verb.kind] for verb in verbs}
    # "A sentence is missing. It should read …" is still an addition.
    goes_on = command.verb == "insert" and all(verb.kind == "becomes" for verb in verbs)
    if any(verb.kind == "substitute" for verb in verbs):
        command.verb = "replace"
    elif not goes_on:
        command.verb = min(kinds, key=["delete", "insert", "replace"].index)
    names_a_part = any(token.kind in ("place", "unit") for token in clause)
    is_passive = any(token.text.lower().startswith(("should", "is", "are")) for token in clause)
    command.whole |= {"delete", "replace"} <= kinds and not names_a_part
    command.names_rule |= any(re.search(r"(?i)text|wording", verb.text) for verb in verbs)
    command.is_editorial = any(says(verb.text, "place.editorial") for verb in verbs)
    command.is_reported = any(_PAST.fullmatch(verb.text) for verb in verbs) and not is_passive
    command.is_implied = False


def _reconcile(command: Command, verbs: Sequence[Token]) -> None:
    """Settles the verb by what it has turned out to apply to."""
    kinds = {_VERBS[verb.kind] for verb in verbs}
    edges = [first_name(verb.text, "edge") for verb in verbs if verb.kind == "becomes"]
    if command.new and any(edges):  # as in "should begin …": the rest stays
        words = (
            command.new.text.strip(".… ") if "start" in edges else command.new.text.lstrip(".… ")
        )
        command.new = Wording(f"{words}…" if "start" in edges else f"…{words}")
    is_rewritten = any(says(verb.text, "place.rewrites") for verb in verbs) and command.names_rule
    command.whole |= is_rewritten and not (command.old or command.place or command.as_unit)
    if command.is_implied and command.names_new_place:
        command.verb = "insert"  # as in "a last sentence was lost: …"
    if command.old and command.new and kinds == {"delete"}:  # from some words to others
        command.old, command.new = Wording(f"{command.old.text}…{command.new.text}"), None
    elif command.old and command.new:
        command.verb = "replace"
    elif command.verb == "delete" and command.new:
        command.verb = "replace"
        command.doubt = command.doubt or (None if "replace" in kinds else Reason.PLACE_UNCLEAR)


def _is_place(before: Sequence[Token]) -> bool:
    """Whether a rule's number after these tokens is where to edit, and not only mentioned."""
    said = " ".join(token.text for token in before[-2:])
    if not before or before[-1].kind in (",", ":", "and", *_VERBS, "whole", "rule", "rule_word"):
        return True
    return (before[-1].kind != "word" and not says(said, "place.mentions")) or before[-1].text[
        0
    ].isupper()


def _lacks_a_verb(command: Command, earlier: Command | None, kinds: Sequence[str]) -> bool:
    """Whether `"a" to "b"`, or a new wording alone, has no verb that makes it a command."""
    if earlier:
        return (
            earlier.verb == "replace" and bool(command.new) and not (command.old or command.place)
        )
    return bool(command.old and command.new) and "to" in kinds and command.is_implied


def _preposition(before: Sequence[Token]) -> list[str]:
    """The preposition that governs the next word, which shows whether that word names a case."""
    said = [token.text for token in before[-2:] if token.kind in ("filler", "says", "to")]
    if not before or before[-1].kind not in ("filler", "says", "to"):
        return []
    return [word for word in said if word.lower() in ("for", "at", "in", "on", "under", "with")][
        -1:
    ]


def _fill(command: Command, role: str, token: Token) -> None:
    if getattr(command, role):
        command.doubt = Reason.UNCLEAR_REMARK
    setattr(command, role, token.wording)


def _takes(command: Command, tokens: Sequence[Token], at: int) -> bool:
    """Whether the command has a use for this token."""
    token = tokens[at]
    ahead = next((t.kind for t in tokens[at + 1 :] if t.kind not in ("filler", ":")), "")
    match token.kind:
        case "says":
            command.is_reference = command.is_reference or token.text.lower().startswith("refer")
        case "rule" if not _is_place(tokens[:at]):
            return False
        case "rule" | "rule_word":
            command.rules = [*command.rules, token.text] if token.kind == "rule" else command.rules
            command.names_rule = True
        case "position":
            counts = any(_OCCURRENCE.match(each.text) for each in tokens[at + 1 : at + 2])
            if ahead != "quote" and not counts:
                return False
            command.nth = position_of(token.text)
        case "title" | "whole" | "every":
            setattr(command, "in_title" if token.kind == "title" else token.kind, True)
        case "not":
            return ahead == "quote"
        case "word" | "quote" | "name":
            return token.text == "only" and bool(command.nth or tokens[at - 1].kind == "place")
        case _:
            _note_place(command, tokens[: at + 1], ahead)
    return True


def _note_place(command: Command, tokens: Sequence[Token], ahead: str) -> None:
    """What the last of these tokens says of where the command applies."""
    *before, token = tokens
    if token.kind == "place" and token.step:
        command.place.append(token.step)
        said = [each.text.lower() for each in before[-3:]]
        is_own = "new" in token.text.lower() or not {"a", "an", "new", "as"}.isdisjoint(said)
        command.names_new_place = is_own or (bool(token.step.label) and said[-1:] == ["add"])
    elif token.kind == "unit" and token.step:
        lead = next((each.kind for each in reversed(before) if each.kind != "filler"), "")
        is_within = any(each.text.lower() in ("in", "from") for each in before[-2:])
        if (
            lead not in ("end", "start")
            and not is_within
            and (lead != "to" or command.verb != "insert")
        ):
            command.as_unit = command.as_unit or token.step.unit
    elif token.kind in ("after", "before", "between") and ahead != "quote":
        command.side = "before" if token.kind == "before" else "after"
        command.edge = "start" if token.kind == "between" else command.edge
    elif edge := first_name(token.text, "edge") if token.kind == "add" else token.kind:
        command.edge = "start" if edge == "start" else "end" if edge == "end" else command.edge
