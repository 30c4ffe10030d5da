"""The title page: which version this is, what went into it, and how to read its marks."""

from collections.abc import Iterator, Sequence

from rulebinder.export.cautions import WITHHELD
from rulebinder.export.display.player_words import counted, kind_of_work, outcomes, spoken_date
from rulebinder.export.display.tied_works import grouped
from rulebinder.export.doubts import shortfalls, spelling_guesses
from rulebinder.export.handout.model import Block, Paragraph, Run, lines_of, said, walk
from rulebinder.export.handout.runs import CUT, DOUBT, GAP
from rulebinder.export.handout.scope import Coverage
from rulebinder.model.tally import tally

_KEY = {
    "added": [said("New wording", "added"), said(" comes from errata, and has a bar beside it.")],
    "cut": [CUT, said(" stands where errata took words out.")],
    "struck": [said("Struck words", "struck"), said(" are struck out in the book itself.")],
    "doubt": [said("A shaded word", "doubt"), DOUBT, said(" may be misread or misprinted.")],
    "fixed": [said("A dotted word", "fixed"), said(" was misprinted or misread, and is mended.")],
    "unresolved": [said("A dashed reference", "unresolved"), said(" leads to no one rule.")],
    "gap": [GAP, said(" stands where the source lacks words.")],
}


def subtitle(scope: Coverage) -> str:
    work = scope.work
    return " · ".join(filter(None, [kind_of_work(work.kind), work.edition, spoken_date(work.date)]))


def version(scope: Coverage) -> str:
    """The version line. It is dated by the sources, so that the same rules give the same file."""
    dates = [*(sheet.date for sheet in scope.sheets), *(row.date for row in scope.errata)]
    latest = max(filter(None, [scope.work.date, *dates]), default=None)
    name = f"Version of {spoken_date(latest)}" if latest else "Undated version"
    if latest and not all(dates):
        return f"{name}, with undated errata"
    return f"{name}, with errata" if dates else name


def front(scope: Coverage, body: Sequence[Block]) -> list[Block]:
    parts = {
        "Errata included": list(_sheets(scope)),
        "Marks": list(_key(body)),
        "About this copy": list(_imprint(scope)),
    }
    blocks: list[Block] = [Paragraph([said(text, "bold")], "caution") for text in _cautions(scope)]
    for title, lines in parts.items():
        blocks += [Paragraph([said(title, "bold")], "caption")] * bool(lines)
        blocks += (Paragraph(list(runs), close=True) for runs in lines)
    return blocks


def _cautions(scope: Coverage) -> Iterator[str]:
    document, options = scope.document, scope.options
    works = (each.work for each in scope.tied.documents.values())
    successors = [work for work in works if scope.work.id in work.supersedes]
    if scope.work.superseded_by and not successors:
        yield "A later edition supersedes this one."
    for later in successors:
        named = ", ".join(filter(None, [later.title, later.edition, spoken_date(later.date)]))
        yield f"A later edition supersedes this one: {named or later.id}."
    if options.only or options.changed:
        what = "the rules that errata changed" if options.changed else ""
        parts = " in ".join(filter(None, [what, ", ".join(options.only)]))
        yield f"This is an extract. It holds only {parts}."
    if any(map(scope.rulings_on, scope.whole)):
        yield "This copy has unofficial rulings or house rules. Each says so, and names its author."
    yield from shortfalls(document)
    if any(WITHHELD in record.held_errata for record in scope.covered):
        yield "Some errata are not published here. The rules that they correct say so."
    for each in (scope.tied.documents[work.id] for work in (scope.work, *scope.sheets)):
        if any(finding.code == "stale-work" for finding in each.findings):
            yield f"{each.work.title} was unreadable at the last build, and may be out of date."


def _sheets(scope: Coverage) -> Iterator[list[Run]]:
    sources = grouped(scope.errata, lambda row: scope.source(row.record))
    for source, rows in sorted(sources.items(), key=lambda each: each[1][0].date or ""):
        yield [said(source, "italic"), said(f": {outcomes(tally(rows))}.")]
    used = {scope.tied.work(row.record).id for row in scope.errata}
    for sheet in (sheet for sheet in scope.sheets if sheet.id not in used):
        yield [said(sheet.title or sheet.id, "italic"), said(": no entry on these rules.")]


def _key(body: Sequence[Block]) -> Iterator[list[Run]]:
    runs = {run for line in lines_of(walk(body)) for run in line}
    used: set[str] = {look for run in runs - {CUT} if not run.author for look in run.looks}
    used |= {name for name, sign in (("cut", CUT), ("gap", GAP)) if sign in runs}
    yield from (line for name, line in _KEY.items() if name in used)
    if any(run.author for run in runs):
        yield [said("The errata are tracked changes. Accept them all for the rules in force.")]
    if ink := min((run.ink for run in runs if run.ink), default=None):
        yield [Run("Colour on grey", ink=ink), said(" is the book's own, and not from errata.")]


def _imprint(scope: Coverage) -> Iterator[list[Run]]:
    work, checked = scope.work, scope.document.proofread
    guesses = sum(fix.record in scope.whole for fix in spelling_guesses(scope.document))
    facts = {
        "Designer": work.designer,
        "Publisher": work.publisher,
        "Credits": work.credits,
        "Rights": work.rights or "Not stated. The work belongs to its authors and publisher.",
        "Proofread": f"{checked.done} of {counted(checked.total, checked.unit)}"
        if checked.done
        else "Not yet",
        "Spelling": f"{counted(guesses, 'suspected misprint')} left as printed"
        if guesses
        else None,
    }
    yield from ([said(f"{name}: ", "italic"), said(fact)] for name, fact in facts.items() if fact)
    yield [said("Set by Rulebinder. A page number in a rule's wording is the original book's.")]
