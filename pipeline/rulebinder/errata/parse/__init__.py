"""Gives each sentence of an entry a role: a command, a claim or a remark."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

from rulebinder.errata.parse.claims import claims_in, corrects
from rulebinder.errata.parse.commands import commands_in, is_complete
from rulebinder.errata.parse.instructions import (
    ELLIPSES,
    Claim,
    Command,
    ParsedEntry,
    PlaceStep,
    Remark,
    Wording,
)
from rulebinder.errata.parse.remarks import is_harmless, role_of, warns
from rulebinder.errata.parse.tokens import Token, tokens_of
from rulebinder.errata.parse.unquoted import take, wording_start
from rulebinder.errata.reasons import Reason
from rulebinder.errata.vocabulary import pattern, phrase, says
from rulebinder.text.align import Span
from rulebinder.text.numbers import NUMBER
from rulebinder.text.quotes import CLOSE, HIDDEN, OPEN, QUOTE, mask_quotes
from rulebinder.text.sentences import FINAL_STOPS, sentence_spans

_AWAITS = re.compile(r"(?i)(?::|\b(?:read|follows|following|below)\.{0,3})$")
_PART = re.compile(
    rf"\([^()]*\)|\[[^\[\]]*\]|[;–—]|\s-+\s|:(?=\s{phrase('sheet.imperative')})|(?={phrase('harmless.opens_reason')})"
)
_EXAMPLE = re.compile(rf"\(?{phrase('harmless.example')}[:,]")
_LEFT_OUT = re.compile(
    rf"\(?(?:(?:The|An?)\s(?:words?\s)?)?(?P<words>{QUOTE})\s{phrase('harmless.left_out')}[^{OPEN}]{{0,30}}"
)
_ITEM = re.compile(r"(?i:case\s)?(?P<label>\d{1,2}|[a-z])\)\s")
_NAMES_RULE = re.compile(
    rf"(?i:\b(?:in|under))\s(?:{phrase('sheet.rule')}\s)?(?=[^\Wv]\w*\.\w)({NUMBER})"
)
_SHORTEST_TAIL = 3  # tokens; fewer are part of the instruction
_ONE_MARK = 3  # characters of a quotation such as ".", which ends no sentence


def parse(text: str, labels: Sequence[str] = ()) -> ParsedEntry:
    item = _ITEM.match(text)
    reading = _Parser(text[item.end() :] if item else text).read()
    for instruction in reading.instructions if item else ():
        instruction.place = [
            PlaceStep("item", label=item["label"] if item else None),
            *instruction.place,
        ]
    is_prose = any(claim.old or claim.has_cue for claim in reading.claims)
    if reading.commands or reading.has("withdraws", "stands") or not text or (item and is_prose):
        return reading
    implied = _implied(text, labels)
    return _Parser(text).read(implied) if implied else reading


def _implied(text: str, labels: Sequence[str]) -> Command | None:
    """The command that a label, or the shape of the text, stands for."""
    if "addition" in labels or "omission" in labels:
        return Command("insert", is_implied=True)
    if text.startswith(ELLIPSES) or re.fullmatch(rf"{QUOTE}\.?", mask_quotes(text)):
        return Command("delete" if "deletion" in labels else "replace", is_implied=True)
    if (item := _ITEM.match(text)) and not text[item.end() :][:1].islower():
        return Command(place=[PlaceStep("item", label=item["label"])], is_implied=True)
    return None


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.masked = text, mask_quotes(text)
        self.sentences = _sentences(text, self.masked)
        self.reading = ParsedEntry()
        self.open: tuple[Command, str] | None = None  # one that a later sentence may complete
        self.denied: Claim | None = None  # old words that no claim has yet
        self.follows_erratum = False

    def read(self, implied: Command | None = None) -> ParsedEntry:
        at = self._read_implied(implied) if implied else 0
        while at < len(self.sentences):
            at += self._read_sentence(self.sentences[at:])
        self._close()
        if self.reading.commands and re.search(r"(?<!\d)[\"“”]", self.masked):
            self.reading.commands[-1].doubt = Reason.WORDING_UNCLEAR  # a mark has no partner
        if self.denied:
            self.reading.claims.append(self.denied)
        return self.reading

    def _read_implied(self, command: Command) -> int:
        start, end = self.sentences[0]
        if re.fullmatch(rf"{QUOTE}\.?", self.masked[start:end]):
            wording, used = Wording(self.text[start:end].removesuffix(".")[1:-1].strip()), 1
        else:
            run = take(self.text, self.masked, start, self.sentences, None)
            wording, used = run.wording, run.end
            command.doubt = Reason.WORDING_UNCLEAR if run.is_doubtful else None
        setattr(command, "old" if command.verb == "delete" else "new", wording)
        self.reading.commands.append(command)
        return used

    def _read_sentence(self, sentences: Sequence[Span]) -> int:
        """Reads the first sentence and any that belong to it. Returns how many it used."""
        start, end = sentences[0]
        if self.reading.commands and _EXAMPLE.match(self.masked, start):
            used = sum("\n\n" not in self.text[start:stop] for _, stop in sentences)
            self.reading.remarks.append(
                Remark("example", self.text[start : sentences[used - 1][1]])
            )
            return max(used, 1)
        left_out = _LEFT_OUT.fullmatch(self.masked, start, end)
        if left_out and self.reading.commands:
            self.reading.commands[-1].only_adds = self.text[slice(*left_out.span("words"))][1:-1]
            return 1
        if (
            left_out
            and len(sentences) > 1
            and not says(self.masked[start:end], "cue.after", "cue.before", "cue.between")
        ):
            self.reading.remarks.append(Remark("harmless", self.masked[start:end]))
            return 1
        tokens = tokens_of(self.text, self.masked, start, end)
        found = wording_start(tokens, self.text)
        if not found or says(self.masked[start : found[1]], "remark.forbids"):
            self._read_clauses(start, end, [])
            return 1
        steps = [t.step for t in tokens[: found[0]] if t.step and t.step.unit == "sentence"]
        count = len(steps[-1].positions) or 1 if steps else None
        is_whole = any(token.kind == "whole" for token in tokens[: found[0]])
        run = take(self.text, self.masked, found[1], sentences, count, is_whole)
        token = Token("quote", found[1], end, run.wording.text, wording=run.wording)
        self._read_clauses(start, found[1], [token])
        if run.is_doubtful and (command := self._last_command()):
            command.doubt = command.doubt or Reason.WORDING_UNCLEAR
        return run.end

    def _last_command(self) -> Command | None:
        return self.open[0] if self.open else next(reversed(self.reading.commands), None)

    def _read_clauses(self, start: int, end: int, wording: list[Token]) -> None:
        if not wording and (cut := self._tail(start, end)):
            self._read_clauses(start, cut, [])
            self._read_clauses(cut, end, [])
            return
        kept = self._without_remarks(start, end, bool(wording))
        tokens = [
            token
            for token in tokens_of(self.text, self.masked, start, end)
            if not kept[token.start - start].isspace()
        ]
        if not tokens and not wording:
            return
        said = " ".join(
            "".join(c for c, k in zip(self.text[start:end], kept, strict=True) if k != "\t").split()
        )
        earlier = self.reading.commands[-1:]
        commands = commands_in([*tokens, *wording], self.open[0] if self.open else None)
        if earlier and earlier[0].verb == "replace" and not earlier[0].old and _only_old(commands):
            earlier[0].old = commands[0].old  # as in "Now: … Was: …"
            return
        if any(map(_is_instruction, commands)):
            self.open = None
            for command in commands:
                self._add(command, kept)
        else:
            places = [token for token in tokens if token.kind == "place"]
            self._read_prose(commands[-1], said + "".join(f" {t.text}" for t in wording), places)

    def _tail(self, start: int, end: int) -> int | None:
        """Where prose begins that trails an instruction, after a comma or as its purpose."""
        tokens = tokens_of(self.text, self.masked, start, end)
        last = max((at for at, t in enumerate(tokens) if t.kind in ("quote", "place")), default=-1)
        rest = tokens[last + 1 :]
        if (
            last < 0
            or len(rest) < _SHORTEST_TAIL
            or not any(map(_is_instruction, commands_in(tokens[: last + 1])))
        ):
            return None
        is_purpose = rest[0].text == "to" and rest[1].kind == "word" and rest[1].text.islower()
        has_place = any(token.kind in ("end", "start", "rule", "every") for token in rest[:4])
        return rest[0].start if (rest[0].kind == "," or is_purpose) and not has_place else None

    def _without_remarks(self, start: int, end: int, leads_on: bool) -> str:
        """The masked sentence, with tabs for the parts of it that are remarks."""
        masked = self.masked[start:end]
        cuts = sorted(
            {0, len(masked), *(n for part in _PART.finditer(masked) for n in part.span())}
        )
        kept = ""
        for left, right in itertools.pairwise(cuts):
            part = masked[left:right]
            role = role_of(part, self.follows_erratum)
            self.follows_erratum = self.follows_erratum or says(part, "remark.earlier")
            words = self.text[start + left : start + right]
            is_lead = leads_on and right == len(masked)
            if not (role or is_lead or self._finds_fault(part)) and _is_only_a_remark(part, words):
                role = "harmless"
            if role:
                self.reading.remarks.append(Remark(role, words))
            kept += "\t" * len(part) if role and not is_lead else part
        return kept

    def _finds_fault(self, said: str) -> bool:
        """Whether it is an opening such as "the example is wrong", which only gives a place."""
        is_first = not (self.reading.commands or self.reading.claims)
        return is_first and says(said, "cue.wrong")

    def _add(self, command: Command, said: str) -> None:
        if not is_complete(command):
            self.open = command, said
            return
        if (
            warns(f"{command.topic} {command.context}")
            or says(said, "warning.optional")
            or "?" in said
        ):
            command.doubt = Reason.UNCLEAR_REMARK
        elif says(said, "place.beyond"):
            command.doubt = command.doubt or Reason.PLACE_UNCLEAR
        commands, reading = self.reading.commands, self.reading
        has_object = command.old or command.place or command.as_unit or command.names_rule
        if (
            command.verb == "delete"
            and not has_object
            and (commands or reading.claims or reading.remarks)
        ):
            command.doubt = Reason.PLACE_UNCLEAR  # "it" may be anything that was spoken of
        if commands and _replaces_deleted(commands[-1], command):
            deleted = commands.pop()
            doubt = deleted.doubt or command.doubt
            if not deleted.old and command.verb == "insert" and not _is_last(deleted.place):
                doubt = Reason.PLACE_UNCLEAR
            context = f"{deleted.context} {command.context}".strip()
            command = replace(
                deleted, verb="replace", new=command.new, doubt=doubt, context=context
            )
        elif commands and not command.rules:
            _inherit(command, commands[-1])
        commands.append(command)

    def _read_prose(self, command: Command, said: str, places: Sequence[Token]) -> None:
        """Reads a sentence as claims. One that only names a place is kept for the next."""
        asserts = any(claim.said and (claim.has_cue or claim.old) for claim in claims_in(said))
        confirms = says(said, "remark.unchanged")
        announces = (command.verb == "insert" and command.as_unit) or (
            command.whole and not command.context
        )
        if (command.place or command.old or announces or self._finds_fault(said)) and not (
            asserts or confirms
        ):
            self.open = command, said
            return
        if (
            asserts
            and self.open
            and self.open[0].place
            and not (self.open[0].old or self.open[0].context)
        ):
            self.open = None  # its place has passed to `command`
        self._close()
        rules, bare = _NAMES_RULE.findall(said), _NAMES_RULE.sub("", said)
        steps = command.place if asserts else []
        for place in places if asserts else ():
            bare = re.sub(rf"(?i)(?:\b(?:in|of)\s)?(?:the\s)?{re.escape(place.text)},?", "", bare)
        for claim in claims_in(bare):
            self._claim(replace(claim, rules=rules, sentence=said, place=steps))

    def _claim(self, claim: Claim) -> None:
        """Records a claim. One that only denies is joined to the claim before or after it."""
        claims = self.reading.claims
        if claim.said:
            denial, self.denied = self.denied, None
            claims.append(_with_denial(claim, denial) if denial and not claim.old else claim)
        elif claims and claims[-1].old is None:
            claims[-1] = _with_denial(claims[-1], claim)
        elif claim.old:
            self.denied = claim

    def _close(self) -> None:
        if self.open:
            (command, said), self.open = self.open, None
            is_denial = command.old and not command.context and command.verb == "replace"
            if is_denial and command.old and command.place and not self.reading.commands:
                # "The last sentence reads …", with nothing after it, gives the new wording.
                self.reading.commands.append(
                    replace(command, old=None, new=command.old, is_implied=True)
                )
            elif is_denial and command.old:
                self._claim(Claim("", "", command.old.text))
            elif is_harmless(said):
                self.reading.remarks.append(Remark("harmless", said))
            else:
                self._claim(Claim("", said.strip(" .")))


def _with_denial(claim: Claim, denial: Claim) -> Claim:
    return replace(claim, old=denial.old, subject=f"{denial.subject} {claim.subject}".strip())


def _sentences(text: str, masked: str) -> list[Span]:
    """An entry's sentences. A quotation stays whole, and with the words that announce it."""
    shown = list(masked.replace(HIDDEN, "X").replace(OPEN, "“").replace(CLOSE, "”"))
    for quote in re.finditer(QUOTE, masked):
        inner = text[quote.start() : quote.end() - 1].rstrip()
        if inner[-1] in FINAL_STOPS and quote.end() - quote.start() > _ONE_MARK:
            shown[quote.end() - 2] = "."
    spans: list[Span] = []
    for start, end in sentence_spans("".join(shown)):
        before = masked[slice(*spans[-1])] if spans else ""
        between = before.endswith(CLOSE) and re.match(
            rf"{phrase('cue.to')}(?::|\s+{OPEN})|[-=]*[>→⇒]", masked[start:]
        )
        if _AWAITS.search(before) or between:
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _is_only_a_remark(masked: str, words: str) -> bool:
    if (
        not re.search(r"\w", masked)
        or not is_harmless(masked)
        or corrects(pattern("harmless.aside").sub(" ", words))
        or (says(masked, "remark.unchanged") and not says(masked, "harmless.aside"))
    ):
        return False
    tokens = tokens_of(words, masked, 0, len(masked))
    command = commands_in(tokens)[-1]
    is_aside = says(masked, "harmless.aside") and not (
        command.old or command.place or command.names_rule
    )
    comments = (is_aside or says(masked, "harmless.comment")) and not command.new
    return comments or not (
        command.place
        or command.old
        or (command.edge and command.as_unit)
        or _is_instruction(command)
    )


def _only_old(commands: Sequence[Command]) -> bool:
    command = commands[0]
    return len(commands) == 1 and command.is_implied and bool(command.old) and not command.new


def _is_instruction(command: Command) -> bool:
    if not is_complete(command):
        return False
    return not command.is_implied or bool(command.old or command.place)


def _replaces_deleted(deleted: Command, command: Command) -> bool:
    """Whether the command completes a deletion, as in `delete "three" and insert "four"`."""
    has_place = command.old or command.after or command.before or command.place or command.edge
    return deleted.verb == "delete" and bool(command.new) and not (has_place or command.rules)


def _is_last(place: Sequence[PlaceStep]) -> bool:
    return bool(place) and place[-1].positions[-1:] == (-1,)


def _inherit(command: Command, earlier: Command) -> None:
    """Gives a command the rule, paragraph or item that the one before it named."""
    command.rules = earlier.rules
    if not any(step.unit in ("paragraph", "item") for step in command.place) and (
        earlier.old or earlier.after or earlier.before or len(earlier.place) > 1
    ):
        command.place += [step for step in earlier.place if step.unit in ("paragraph", "item")]
