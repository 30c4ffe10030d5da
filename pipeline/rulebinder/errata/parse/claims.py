"""Prose becomes claims: what is said to hold, and what is denied."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rulebinder.errata.parse.instructions import Claim
from rulebinder.errata.vocabulary import pattern, phrase, says
from rulebinder.text.words import forms, value_of, values

_ASSERTS = pattern("contrast.asserts")
_OLD = r"(?P<old>(?:[^,;()]|,(?=\s?\d)){1,80}?)"
_END = r"(?:\s?(?:,(?!\s?\d)|[;)]|\s[-–—]+\s)|$)"
_DENIAL = re.compile(
    rf"(?P<mark>[,(–—]\s?|\s-+\s)?(?P<cue>{phrase('contrast.denies')})\s(?:reading\s)?{_OLD}"
    rf"(?:(?P<but>,?\s(?:but|sondern|mais)(?:\srather)?\s)|\sas\s(?:\w+\s)?(?:printed|stated|shown|written|given)\b|\s(?=(?:it\s)?should\s)|{_END})"
    rf"|(?:[,(–—]\s?|\s-+\s){phrase('contrast.formerly')}:?\s(?P<former>[^;()]{{1,60}}?){_END}"
)
_FROM_TO = re.compile(r"(?i)\bfrom\s(?P<old>.{1,60}?)\sto\s")
_TO_FROM = re.compile(r"(?i)\sfrom\s(?P<old>[^,;()]{1,40})$")
_VERB_TO = re.compile(
    rf"(?:{phrase('cue.change')}\s(?P<subject>.{{1,120}}?)\s(?:to(?:\sread)?|with|by)"
    rf"|(?i:for|where\s(?:it\ssays|{phrase('contrast.formerly')}))\s(?P<read>.{{1,60}}?),?\s(?:it\sshould\s)?(?:read|say))\s"
)
_ONLY_DENIES = re.compile(
    rf"(?:{phrase('contrast.formerly', 'contrast.denies')}:?\s(?P<old>\S+(?:\s\S+){{0,4}})"
    rf"|(?P<of>.{{1,80}}?)\s{phrase('contrast.listed')}\s(?P<listed>\S+(?:\s\S+){{0,2}})"
    rf"|{phrase('contrast.absent')}\s(?P<absent>\w+\.\S+)"
    rf"|(?i:the\s)?(?i:printed\s)?(?P<wrong>\S+)\s{phrase('cue.wrong')})"
)
_JOINT = re.compile(r";\s|:\s|,?\s(?:and|while|but(?=\s(?:it|this)\s))\s|,\s(?=it\s)")
_AUXILIARY = re.compile(
    r"(?i)\b(?:may|must|can|do|does|did|will|shall|need|should|could|has|have)\s$"
)
_WAS_NOW = re.compile(
    r"(?i)\b(?:was|were)\s(?P<old>.{1,40}?)[,;]?\s(?:(?:but |and )?(?:is |are )?now)\s"
)
_LONGEST_TOPIC = 5  # words
_LITERAL = re.compile(r"(?i)read|say|[>→⇒]|becomes")


def claims_in(sentence: str) -> Iterator[Claim]:
    """A claim for each clause that corrects something. One that only denies has no `said`."""
    text = re.sub(r"[\"“”„«»]|(?<!\w)[‘']|['’](?!\w)", "", sentence).strip(" \n.!,;–—")
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1].strip(" .")
    start, topic = 0, ""
    for joint in _JOINT.finditer(text):
        left, right = text[start : joint.start()], text[joint.end() :]
        is_label = len(left.split()) <= _LONGEST_TOPIC and not says(
            left, "warning.limits", "warning.optional"
        )
        if joint[0] == ": " and is_label and corrects(right) and not corrects(left):
            topic, start = left, joint.end()
        elif joint[0] in ("; ", ": ") or (corrects(left) and corrects(right)):
            yield replace(_claim(left), topic=topic)
            start = joint.end()
    yield replace(_claim(text[start:]), topic=topic)


def corrects(text: str) -> bool:
    """Whether prose has the form of a correction."""
    claim = _claim(text)
    return claim.has_cue or claim.old is not None


def _claim(text: str) -> Claim:
    if was := _WAS_NOW.search(text):
        return Claim(text[: was.start()].strip(), text[was.end() :], was["old"], has_cue=True)
    if only := _ONLY_DENIES.fullmatch(text):
        old = only["old"] or only["absent"] or only["listed"] or only["wrong"]
        is_history = re.match(r"(?i)(?:\w+\s)?(?:was|were)\s", text) and not only["listed"]
        if values(old) or not (only["wrong"] or is_history):
            return Claim(only["of"] or "", "", old)
    if (change := _FROM_TO.search(text)) and says(text[: change.start()], "contrast.alters"):
        return Claim(text[: change.start()].strip(), text[change.end() :], change["old"], "", True)
    denial = next((found for found in _DENIAL.finditer(text) if _denies(found)), None)
    if denial is None:
        claim = _assertion(text)
        if claim.has_cue and says(text, "contrast.alters") and (was := _TO_FROM.search(claim.said)):
            claim.said, claim.old = claim.said[: was.start()], was["old"]
        return claim
    before, after = text[: denial.start()].strip(), text[denial.end() :].strip()
    if denial["but"]:
        return Claim(before, after, denial["old"], has_cue=True)
    claim = _assertion(before or after)
    claim.old, claim.rest = denial["old"] or denial["former"], after if before else ""
    return claim


def _denies(found: re.Match[str]) -> bool:
    """Whether a "not" contrasts two things, rather than belonging to a verb."""
    before = found.string[: found.start()]
    if found["mark"] or found["former"] or found["cue"].lower() not in ("not", "nicht"):
        return True
    if _AUXILIARY.search(before):
        return bool(
            found["but"] and value_of(forms(f"{found['old']} 0")[0]) and forms(found["old"])
        )
    has_value = any(map(value_of, forms(before)[-2:]))
    return bool(found["but"] or _ASSERTS.search(before) or has_value)


def _assertion(text: str) -> Claim:
    if verb := _VERB_TO.match(text):
        subject = re.sub(r"(?i)^the (?:words?|phrase) ", "", verb["subject"] or verb["read"])
        return Claim(subject, text[verb.end() :], has_cue=True, is_literal=True)
    cue = _ASSERTS.search(text)
    if not cue or not text[cue.end() :].strip():
        return Claim("", text)
    subject, said = text[: cue.start()].strip(), text[cue.end() :].strip()
    if word := re.match(r"(?i)the words? ", subject):
        return Claim(subject[word.end() :], said, has_cue=True, is_literal=True)
    is_literal, leads_to = bool(_LITERAL.search(cue[0])), says(cue[0], "contrast.leads_to")
    return Claim(subject, said, has_cue=True, is_literal=is_literal, leads_to=leads_to)
