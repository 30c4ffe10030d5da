"""Turns what an editor asks for into signed decisions, each with the shortest safe anchor."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Any, TypeVar

from pydantic import ValidationError

from rulebinder.decisions import anchors
from rulebinder.decisions.anchors import JoinedText, Quotation, Spot, printed_parts
from rulebinder.decisions.apply import proofread
from rulebinder.decisions.apply.tables import ELLIPSIS
from rulebinder.decisions.make.proof import Proof
from rulebinder.decisions.make.rewording import closed_up, difference
from rulebinder.decisions.schema import (
    USUAL_ERRATUM_REASON,
    Confirmation,
    Decision,
    Dismissal,
    ErratumDecision,
    FixDecision,
    GlyphDecision,
    PagesDecision,
    Proofread,
    RulingDecision,
    StructureDecision,
)
from rulebinder.model.errors import UsageError
from rulebinder.model.finding import Finding
from rulebinder.model.fix import Doubt, Fix
from rulebinder.model.word import UNREADABLE
from rulebinder.read.toml_files import stored_date
from rulebinder.read.unnamed_glyphs import readings_in

Kind = TypeVar("Kind", bound=Decision)

_QUOTED_WORDS = 6  # of a page or a finding; fewer would often fit another
_LONGEST_CELL = 6  # words; a longer cell is given by its ends
_MOST_READINGS = 64  # spellings tried for one heading or cell; each misprint doubles them


@dataclass(frozen=True)
class DecisionMaker:
    """Makes decisions on a proof, signed `by` a person and with the reason `why`."""

    proof: Proof
    by: str
    why: str = ""

    def verdict(self, fix: Fix, verdict: str, scope: str = "here") -> list[Decision]:
        """Accepts or rejects a fix of the log."""
        spot = self.proof.spot_of(fix)
        if fix.changes_reading:
            reading = fix.after if verdict == "accept" else " ".join(fix.before.split())
            return self.change(spot, reading, "misreading", scope)
        if fix.kind != "misprint":
            raise UsageError(fix.id, "this is a remark, which changes nothing", "Leave it.")
        why = fix.reason if verdict == "accept" else "It is right as printed."
        return [self._fix(spot, fix.after, why, verdict=verdict, scope=scope)]

    def change(self, spot: Spot, after: str, kind: str, scope: str = "here") -> list[Decision]:
        """Decisions that make a spot read `after`. Its printed words confirm or restore it."""
        text = self.proof.text(spot.record, spot.slot).text
        if not 0 <= spot.start <= spot.end <= len(text):
            raise UsageError(spot.record, "those words are not in it", "Load the page again.")
        changed = text[: spot.start] + after + text[spot.end :]
        if not after:
            changed = closed_up(text[: spot.start], text[spot.end :])
        if kind == "misreading" and changed == text:
            return [self.confirm(spot, scope)]
        made: list[Decision] = []
        start = end = 0
        if changed != text:
            start, end = difference(text, changed)
            if scope == "everywhere":  # of the whole phrase, and not just the word that differs
                start, end = min(start, spot.start), max(end, spot.end)
            after = changed[start : len(changed) - len(text) + end]
            why = "The page reads so." if kind == "misreading" else "A misprint."
            own = spot._replace(start=start, end=end)
            made.append(self._fix(own, after, why, kind=kind, scope=scope))
        for fix in self.proof.fixes[spot.record, spot.slot] if kind == "misprint" else ():
            is_inside = spot.start <= fix.start and fix.end <= spot.end
            is_replaced = bool(made) and fix.start <= end and start <= fix.end
            is_live = fix.kind == "misprint" and fix.status != "rejected"
            if is_inside and is_live and not is_replaced and (fix.status == "applied" or not made):
                made += self.verdict(fix, "reject")
        if not made:
            raise UsageError(spot.record, "it reads so already", "Give other words.")
        return made

    def glyphs(self, doubt: Doubt, reading: str) -> list[Decision]:
        """Decisions that name a doubtful word's glyphs throughout the work, from its reading."""
        found = set(readings_in(doubt.word, doubt.glyphs, reading, {}))
        names = dict(found)
        if not found or len(names) < len(found) or set(reading) & {UNREADABLE, " "}:
            cause = f"“{reading}” does not give each sign of “{doubt.word}” one reading"
            raise UsageError(doubt.record, cause, "Type the word with one character for each.")
        why = "The page reads so."
        return [
            self._signed(GlyphDecision, why, glyph=glyph, reads=text)
            for glyph, text in sorted(names.items())
        ]

    def confirm(self, spot: Spot, scope: str = "here") -> Decision:
        text = self.proof.text(spot.record, spot.slot).text
        if not text.strip():
            raise UsageError(spot.record, "there is no word there", "Give the words to add.")
        start, end = anchors.whole_words(text, spot.start, spot.end)
        anchor = self._around(spot._replace(start=start, end=end))
        scope = "here" if scope == "here" else "like"
        return self._signed(
            Confirmation, "The page reads so.", **anchor, word=text[start:end], scope=scope
        )

    def restructure(self, record: str, action: str, **fields: Any) -> Decision:
        """Sets a record's kind, number, title or parent, merges it, or rearranges its cells."""
        return self._structure(self._opening(record), action, fields)

    def restructure_at(self, spot: Spot, action: str, **fields: Any) -> Decision:
        """Starts a new record or a table at a word."""
        text = self.proof.text(spot.record, spot.slot).text
        word = re.compile(r"\S+").search(text, spot.start)
        if word is None:
            raise UsageError(spot.record, "there is no word there", "Choose the first word.")
        start, end = anchors.whole_words(text, *word.span())
        spot = spot._replace(start=start, end=end)
        quotation = anchors.opening_quote_for(spot, self._own(spot.record), self.proof.joined)
        return self._structure(_anchor(spot.record, quotation), action, fields)

    def _structure(self, anchor: dict[str, Any], action: str, fields: dict[str, Any]) -> Decision:
        for key in ("number", "title"):
            if fields.get(key):
                fields[key] = self._as_printed(fields[key], anchor["record"])
        if rows := fields.get("rows"):
            rows = [[self._as_printed(cell, anchor["record"]) for cell in row] for row in rows]
            text = self._own(anchor["record"]).text
            fields["rows"] = [[_shortened(cell, text) for cell in row] for row in rows]
        why = "The outline was misread."
        return self._signed(StructureDecision, why, **anchor, action=action, **fields)

    def _as_printed(self, words: str, record: str) -> str:
        """The printed form of words that an editor saw with their misprints fixed."""
        fixes = [
            fix
            for fix in self.proof.document.fixes
            if (fix.record, fix.kind, fix.status) == (record, "misprint", "applied") and fix.after
        ]
        if not fixes:
            return words
        readings = [" ".join(words.split())]
        for fix in fixes:
            before, after = (" ".join(side.split()) for side in (fix.before, fix.after))
            readings += [one.replace(after, before, 1) for one in readings if after in one]
            readings = list(dict.fromkeys(readings))[:_MOST_READINGS]
        printed = " ".join(self._own(record).text.split())
        return next((one for one in readings if any(anchors.occurrences(one, printed))), words)

    def erratum(
        self, record: str, verdict: str, is_whole: bool = False, **fields: Any
    ) -> ErratumDecision:
        """Settles an entry. New words with no old ones replace a whole body, if `is_whole`."""
        rows = self.proof.rows_of(record)
        if verdict != "attach" and not (fields.get("target") or any(row.target for row in rows)):
            remedy = "Name its rule, or attach it to none to sign it off as standing alone."
            raise UsageError(record, f"it has no rule, so there is nothing to {verdict}", remedy)
        has_place = (fields.get("old") or "").strip() or fields.get("row") is not None
        if (fields.get("new"), fields.get("old")) != (None, None) and not (has_place or is_whole):
            remedy = "Give the words to replace with --old, or say --whole-rule."
            raise UsageError(record, "new words alone would replace the whole rule", remedy)
        quote = self._opening(record)["quote"]
        return self._signed(
            ErratumDecision,
            USUAL_ERRATUM_REASON,
            record=record,
            quote=quote,
            verdict=verdict,
            **fields,
        )

    def club_ruling(self, record: str, text: str, kind: str, when: str | None = None) -> Decision:
        """A club's ruling on a record. `when` is the day that it was made, if not today."""
        if self.proof.record(record).kind == "furniture":
            raise UsageError(record, "it is no part of the rules", "Name a rule.")
        quote = self._opening(record)["quote"]
        decision = self._signed(
            RulingDecision, "", record=record, quote=quote, text=text, kind=kind
        )
        decision.when = decision.when if when is None else stored_date(when)
        return decision

    def dismiss(self, finding: Finding, scope: str = "here") -> Decision:
        """Dismisses a finding; with scope `like`, all that have the same code and message."""
        if not self.why.strip():
            raise UsageError(finding.id, "a dismissal needs a reason", "Say why it is no fault.")
        record = finding.record if scope == "here" else None
        rivals = [
            other.message
            for other in self.proof.document.findings
            if other.code == finding.code and record in (None, other.record)
            if other.message != finding.message
        ]
        words = finding.message.split(" ")
        quotes = (" ".join(words[:count]) for count in range(_QUOTED_WORDS, len(words)))
        quote = next((q for q in quotes if not any(q in r for r in rivals)), finding.message)
        return self._signed(Dismissal, "", code=finding.code, record=record, quote=quote)

    def proofread_page(self, page: int, file: str | None = None) -> Decision:
        pages = self.proof.document.pages
        found = [i.file for i in pages if i.page == page and file in (None, i.file)]
        if len(found) != 1:
            cause = f"{len(found)} of its {len(pages)} pages are page {page}"
            remedy = "Name the page and its file." if pages else "It is proofread by record."
            raise UsageError(self.proof.work, cause, remedy)
        sums = proofread.page_checksums(self.proof.revised())
        words = sums.get((found[0], page), proofread.checksum([]))
        why = "Read against the page."
        return self._signed(Proofread, why, file=found[0], page=page, words=words)

    def pages(self, are: str, first: int, last: int | None, file: str | None) -> Decision:
        fields = {"are": are, "first": first, "last": last, "file": file}
        why = "They are a picture." if are == "picture" else "They are not rules."
        decision = self._signed(PagesDecision, why, **fields)
        bodies = (
            record.body for record in self.proof.revised().walk() if record.kind != "furniture"
        )
        on_pages = (
            [
                w.text
                for w in body.words
                if w.place.page in decision.numbers and file in (None, w.place.file)
            ]
            for body in bodies
        )
        decision.quote = " ".join(max(on_pages, key=len, default=[])[:_QUOTED_WORDS])
        return decision

    def proofread_records(self, first: str, last: str) -> Decision:
        draft = self.proof.revised()
        named = {record.id: record for record in draft.walk()}
        ends = (named[self.proof.record(name).id] for name in (first, last))
        words = proofread.records_checksum(proofread.run_of(draft, *ends))
        through = None if last == first else last
        why = "Read against the source."
        return self._signed(Proofread, why, record=first, through=through, words=words)

    def _fix(self, spot: Spot, after: str, why: str, **fields: Any) -> Decision:
        text = self.proof.text(spot.record, spot.slot).text
        if not text:
            anchor = {**self._opening(spot.record), **spot.slot._asdict(), "scope": "here"}
            return self._signed(FixDecision, why, **(fields | anchor), before="", after=after)
        start, end = anchors.whole_words(text, spot.start, spot.end)
        after = text[start : spot.start] + after + text[spot.end : end]
        anchor = self._around(spot._replace(start=start, end=end), after)
        return self._signed(
            FixDecision, why, **anchor, before=text[start:end], after=after, **fields
        )

    def _own(self, record: str) -> JoinedText:
        return JoinedText(printed_parts([self.proof.record(record)]))

    def _around(self, spot: Spot, other_reading: str = "") -> dict[str, Any]:
        own, whole = self._own(spot.record), self.proof.joined
        return _anchor(spot.record, anchors.quote_for(spot, own, whole, other_reading))

    def _opening(self, record: str) -> dict[str, Any]:
        own = self._own(record)
        word = re.search(r"\S+", own.text)
        spot = word and own.spot(word.span())
        if not spot:
            return _anchor(record, Quotation(""))
        return _anchor(record, anchors.opening_quote_for(spot, own, self.proof.joined))

    def _signed(self, model: type[Kind], usual_why: str, /, **fields: Any) -> Kind:
        signature = {"by": self.by, "when": date.today().isoformat(), "why": self.why or usual_why}
        try:
            return model.model_validate(fields | signature)
        except ValidationError as error:
            first = error.errors()[0]
            cause = ": ".join([*map(str, first["loc"]), first["msg"].removeprefix("Value error, ")])
            raise UsageError(
                fields.get("record") or self.proof.work, cause, "Nothing was written."
            ) from error


def _anchor(record: str, quotation: Quotation) -> dict[str, Any]:
    return {"record": record, **quotation._asdict()}


def _shortened(cell: str, text: str) -> str:
    """A long cell as its first and last words, if those fit one place in the record."""
    words, text = cell.split(), " ".join(text.split())
    whole, first, last = " ".join(words), " ".join(words[:2]), " ".join(words[-2:])
    is_clear = whole in text and text.count(first) == whole.count(last) == 1
    return first + ELLIPSIS + last if is_clear and len(words) > _LONGEST_CELL else whole
