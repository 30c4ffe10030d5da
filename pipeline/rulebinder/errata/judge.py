"""The whole policy: whether an entry is applied, only attached, or held for an editor."""

import re
from itertools import product

from rulebinder.errata.entries import Entry
from rulebinder.errata.locate import names
from rulebinder.errata.locate.contradictions import answers_against, brings_a_number, contradicts
from rulebinder.errata.locate.rulebook import part_words
from rulebinder.errata.locate.scope import Scope
from rulebinder.errata.locate.splices import BODY, Plan, Splice, spliced
from rulebinder.errata.locate.targets import Target
from rulebinder.errata.parse.instructions import Claim
from rulebinder.errata.printing import Carried, may_be_made_already
from rulebinder.errata.reasons import PARTLY_READ, Reason
from rulebinder.errata.vocabulary import first_name, pattern, says
from rulebinder.text.align import likeness, occurrences
from rulebinder.text.lists import list_mark
from rulebinder.text.quotes import QUOTE, mask_quotes
from rulebinder.text.sentences import sentence_spans
from rulebinder.text.words import forms, values

_CORRECTING = {"correction", "change", "omission", "addition", "deletion", "new", "withdrawal"}


def judge(entry: Entry, target: Target, scope: Scope, plan: Plan, carried: Carried) -> Reason:
    """The reason for an entry's status.

    It is held unless there is evidence to apply or attach it.
    """
    reason = _first_reason(entry, target, scope, plan, carried)
    is_proposed = reason.status == "held" and reason is not Reason.OPTIONAL and plan.splices
    if not is_proposed or reason in PARTLY_READ:
        return reason
    # An editor who settles the first doubt must not take a part of the entry for all of it.
    is_partial = plan.is_partial or plan.doubt in PARTLY_READ
    return Reason.UNCLEAR_REMARK if is_partial or _has_open_remark(entry, scope, plan) else reason


def _first_reason(
    entry: Entry, target: Target, scope: Scope, plan: Plan, carried: Carried
) -> Reason:
    reading = entry.reading
    if (_only_explains(entry) or _denies_unprinted_limit(entry, scope)) and not _departs(
        entry, scope, plan
    ):
        return Reason.RULE_STANDS if reading.has("stands") else Reason.CLARIFIES
    if reason := objection(entry, scope):
        return reason
    if not (reading.commands or reading.claims) or (_explains(entry) and not is_correction(entry)):
        return Reason.NO_WORDING
    if target.reason or reading.has("stands") or _names_absent_part(entry, scope):
        return target.reason or Reason.OTHER_TEXT
    if (
        "clarification" in entry.labels
        and any(c.is_implied and not c.old for c in reading.commands)
        and plan.splices
        and not _CORRECTING & set(entry.labels)
    ):
        return Reason.NO_WORDING
    if plan.doubt:
        said = mask_quotes(entry.body)
        # With no instruction after it, "if you" sets a case of play, and offers no choice.
        is_offer = says(
            said if reading.commands else re.sub(r"(?i)\bif\b", "", said), "warning.optional"
        )
        return Reason.OPTIONAL if is_offer and plan.doubt is Reason.UNCLEAR_REMARK else plan.doubt
    return _doubt_of_plan(entry, scope, plan, carried) or (
        Reason.EDITED if plan.splices else Reason.ALREADY_READS
    )


def _doubt_of_plan(entry: Entry, scope: Scope, plan: Plan, carried: Carried) -> Reason | None:
    """What speaks against edits that each have one clear place."""
    if _label_names_a_case(entry, scope, plan):
        return Reason.UNCLEAR_REMARK
    if plan.splices and may_be_made_already(entry.reading, plan, scope, carried):
        return Reason.PLACE_UNCLEAR
    if plan.splices and _may_be_renumbered(entry, scope):
        return Reason.OTHER_TEXT
    if _unpairs_brackets(plan):
        return Reason.WORDING_UNCLEAR
    if _has_open_remark(entry, scope, plan):
        return Reason.UNCLEAR_REMARK
    if any(map(_touches_struck_words, plan.splices)) or _is_out_of_order(scope):
        return Reason.DOUBTFUL_READING
    removed = forms(" ".join(splice.narrowed().place.text for splice in plan.splices))
    if entry.struck and removed != forms(entry.struck):
        return Reason.DOUBTFUL_READING
    return None


def objection(entry: Entry, scope: Scope) -> Reason | None:
    """What speaks against an entry, wherever its edits would fall."""
    own = " ".join(each.title or "" for each in scope.book.lineage(scope.record))
    own = f"{own} {scope.book.document.work.title} {scope.book.document.work.id}".casefold()

    def stands_under(name: str, titles: list[str]) -> bool:
        found = (match[0] for title in titles for match in pattern(name).finditer(title))
        return any(word.casefold().removesuffix("s") not in own for word in found)

    if entry.cut_off or entry.limit:
        return Reason.CUT_OFF if entry.cut_off else entry.limit
    if {"optional", "alternative"} & set(entry.labels):
        return Reason.OPTIONAL
    if stands_under(
        "heading.not_binding",
        [*entry.titles, entry.name or "", _tentative_words(entry.sheet.work.title)],
    ):
        return Reason.OPTIONAL
    head = entry.record.title or entry.record.text[:12]
    if stands_under("heading.limits", [*entry.titles, entry.name or ""]) or stands_under(
        "about.other", [head]
    ):
        return Reason.OTHER_TEXT
    if _is_for_another_game(entry, scope):
        return Reason.OTHER_TEXT
    is_struck = entry.struck == entry.record.text
    return Reason.DOUBTFUL_READING if is_struck or _may_be_misread(entry) else None


def _tentative_words(title: str) -> str:
    """The words of a sheet's title, such as "draft", that make all its entries optional."""
    return " ".join(word for word in title.split() if says(word, "heading.tentative"))


def is_correction(entry: Entry) -> bool:
    """Whether it calls itself one, by a label, a heading or a word."""
    reading = entry.reading
    if (
        entry.struck
        or reading.commands
        or _CORRECTING & set(entry.labels)
        or reading.has("withdraws", "supersedes")
    ):
        return True
    said = " ".join(f"{claim.text} {claim.old or ''}" for claim in reading.claims)
    said += " ".join(remark.text for remark in reading.remarks if remark.role != "stands")
    asked = reading.question if not (reading.reply == "no" or reading.has("stands")) else ""
    is_confirmed = reading.has("stands") and not reading.has("withdraws")
    has_word = says(f"{said} {asked}", "remark.corrects") and not is_confirmed
    return (
        has_word
        or any(map(_gives_a_value, reading.claims))
        or (says(asked, "sheet.instructs") and '"' in asked.translate(str.maketrans("“‘", '""')))
    )


def _gives_a_value(claim: Claim) -> bool:
    return claim.has_cue and bool(values(" ".join(forms(claim.said)[:2])))


def _explains(entry: Entry) -> bool:
    """Whether it is labelled, headed or shaped as a clarification or an answer."""
    reading = entry.reading
    is_answered = reading.question and (reading.reply or reading.instructions or reading.remarks)
    if "clarification" in entry.labels or is_answered or reading.has("stands"):
        return True
    for title in [*entry.titles, entry.sheet.work.title]:
        explains, corrects = (says(title, f"heading.{kind}") for kind in ("explains", "corrects"))
        if explains or corrects:
            if explains and not corrects:
                return True
            break
    defines = re.match(rf"{QUOTE}\s(?:means|does)", mask_quotes(entry.body))
    return bool(defines or not any(claim.old for claim in reading.claims)) and says(
        entry.body[:160], "remark.clarifies"
    )


def _only_explains(entry: Entry) -> bool:
    is_option = {"optional", "alternative"} & set(entry.labels)
    return _explains(entry) and not (is_correction(entry) or is_option)


def _denies_unprinted_limit(entry: Entry, scope: Scope) -> bool:
    """Whether it only denies a limit that the rule does not have, and so changes no wording."""
    limit = pattern("remark.dispels").search(entry.body)
    denied = set(values(entry.body[limit.end() :])) if limit else set()
    printed = set(values(" ".join(text.text for text in scope.texts())))
    return bool(denied) and denied.isdisjoint(printed) and not is_correction(entry)


def _departs(entry: Entry, scope: Scope, plan: Plan) -> bool:
    """Whether it restates the rule with another number, name or negation."""
    reading = entry.reading
    if reading.has("stands"):
        return False
    is_placed = plan.splices and not plan.doubt and any(claim.old for claim in reading.claims)
    if is_placed or any(contradicts(claim.text, scope) for claim in reading.claims):
        return True
    if reading.question and answers_against(reading.question, reading.reply, scope):
        return True
    example = pattern("harmless.example")
    examples = [s for a, b in sentence_spans(entry.body) if example.match(s := entry.body[a:b])]
    stated = (c.text for c in reading.claims if not any(c.said in each for each in examples))
    said = example.split(" ".join(stated))[0]
    return not _denies_unprinted_limit(entry, scope) and brings_a_number(
        said, reading.question, scope
    )


def _may_be_renumbered(entry: Entry, scope: Scope) -> bool:
    """Whether its title is another rule's, and it quotes nothing that shows this one is meant."""
    name, own = names.bare_name(entry.name or ""), scope.record
    quotes = any(c.old or c.after or c.before for c in entry.reading.commands)
    if quotes or not (entry.numbers and name and own.title) or likeness(name, own.title):
        return False
    kin = {record.id for record in (*scope.book.lineage(own), *scope.book.family(own))}
    titled = [record for _, record in names.titled([scope.book], name) if record.number]
    return bool(titled) and not scope.heading and kin.isdisjoint(record.id for record in titled)


def _label_names_a_case(entry: Entry, scope: Scope, plan: Plan) -> bool:
    """Whether a lead-in such as "Russian infantry:" may limit the change to one case."""
    reading = entry.reading
    labels = [
        names.bare_name(entry.name or ""),
        *(each.topic for each in reading.instructions),
    ]
    for label, splice in product(filter(None, labels), plan.splices):
        said = pattern("remark.counts_text", "cue.change", "cue.whole").sub("", label)
        strangers = [] if splice.place.record.table else scope.strangers(said, splice.place)
        is_title = all(word[0].isupper() for word in re.findall(r"[^\W\d_]{4,}", label))
        if says(label, "heading.not_ours") and not says(
            scope.record.title or "", "heading.not_ours"
        ):
            return True
        if not is_title and any(
            scope.book.uses(word) or says(word, "heading.conditions") for word in strangers
        ):
            return True
    return False


def _names_absent_part(entry: Entry, scope: Scope) -> bool:
    """Whether its title names an example or a chart that the rule does not have."""
    name = entry.name or ""
    if says(name, "heading.aside"):
        return scope.heading is None and not says(scope.record.title or "", "heading.aside")
    is_thing = first_name(name, "about") == "chart" and bool(scope.strangers(name))
    return is_thing and not any(record.table for record in scope.family)


def _has_open_remark(entry: Entry, scope: Scope, plan: Plan) -> bool:
    """Whether a remark is not understood or has a new number, or a question sets a case."""
    reading = entry.reading
    if reading.has("unknown", "withdraws") or "withdrawal" in entry.labels:
        return True
    known = set(
        values(" ".join([*(s.new for s in plan.splices), *(t.text for t in scope.texts())]))
    )
    replaced = set(values(" ".join(splice.narrowed().place.text for splice in plan.splices)))
    for remark in (remark for remark in reading.remarks if remark.role == "harmless"):
        own = values(
            pattern("remark.counts_text").sub("", re.sub(r"[(\[{][\d/.-]+[)\]}]", "", remark.text))
        )
        is_new = any(value not in known and "." not in value for value in own)
        keeps_old = replaced & set(own) and not says(
            remark.text, "harmless.aside", "harmless.history", "harmless.reason"
        )
        notes_a_case = says(remark.text, "remark.notes") and says(
            remark.text.partition("that")[2], "remark.points_back"
        )
        if (is_new or keeps_old or notes_a_case) and not says(remark.text, "remark.earlier"):
            return True
    sets_a_case = says(mask_quotes(reading.question), "heading.limits", "remark.variant")
    return sets_a_case or (
        bool(reading.question) and says(mask_quotes(entry.body), "remark.in_play")
    )


def _is_for_another_game(entry: Entry, scope: Scope) -> bool:
    """Whether it stands under another game's name, as in a magazine's column of errata."""
    work = scope.book.document.work
    game, own = part_words(work.game_title or work.title), part_words(entry.part or "")
    is_bound_in = scope.book.document is entry.sheet
    if is_bound_in or not (game and own and entry.titles) or own in scope.book.parts:
        return False
    peers = (r.title for r in entry.sheet.records if r.parent == entry.headings[0].parent)
    has_its_own = any(
        title and title != entry.sheet.work.title and game == part_words(title) for title in peers
    )
    return has_its_own and not any(game <= part_words(title) for title in entry.titles)


def _may_be_misread(entry: Entry) -> bool:
    """Whether OCR is unsure of a number of the entry, or of a word that it would bring in."""
    ids = {record.id for record in (entry.record, *entry.children)}
    given = [w.text for c in entry.reading.commands for w in (c.old, c.new) if w]
    said = " ".join(given) if given else entry.body
    return any(
        doubt.field == "number"
        or values(doubt.word)
        or occurrences(doubt.word, said)
        or entry.children
        for doubt in entry.sheet.doubts
        if doubt.record in ids
    )


def _touches_struck_words(splice: Splice) -> bool:
    """Whether an edit overlaps struck words, other than by removing a longer passage."""
    place = splice.place
    for style in place.record.styles if place.slot == BODY else ():
        struck = place.record.text[style.start : style.end]
        for start, end in occurrences(struck, place.whole) if style.style == "struck" else ():
            goes = place.start <= start and end <= place.end and not occurrences(struck, splice.new)
            goes = goes and (not splice.new or forms(place.text) != forms(struck))
            if place.start < end and start < place.end and not goes:
                return True
    return False


def _unpairs_brackets(plan: Plan) -> bool:
    """Whether the edits leave a bracket without the partner that it had."""

    def unpaired(text: str) -> int:
        text = "\n".join(line[len(list_mark(line)) :] for line in map(str.strip, text.split("\n")))
        return sum(abs(text.count(left) - text.count(right)) for left, right in ("()", "[]"))

    texts = {splice.place.key: splice.place.whole for splice in plan.splices}
    return any(
        unpaired(spliced(text, (s for s in plan.splices if s.place.key == key))) > unpaired(text)
        for key, text in texts.items()
    )


def _is_out_of_order(scope: Scope) -> bool:
    """Whether a rule of another chapter stands inside this one, as when columns interleave."""
    chapter, dot, _ = (scope.record.number or "").partition(".")
    others = ((record.number or "").partition(".") for record in scope.family[1:])
    return bool(dot) and any(is_dotted and theirs != chapter for theirs, is_dotted, _ in others)
