"""What a sentence that is no instruction does."""

import re

from rulebinder.errata.parse.instructions import Role
from rulebinder.errata.vocabulary import pattern, says

_WARNINGS = ("warning.limits", "warning.revises", "warning.optional")
_BARE_REMARK = 3  # words; so short a remark can only be about the entry itself


def warns(text: str) -> bool:
    """Whether it may limit a change, revise it or leave it to the players."""
    return says(text, *_WARNINGS)


def is_harmless(text: str) -> bool:
    """Whether a sentence is thanks, an apology, the cause of a misprint or a reason."""
    if not re.search(r"[^\W\d_]", text):
        return not re.search(r"\d", re.sub(r"[(\[{][\d/.-]+[)\]}]", "", text))  # a source's mark
    if says(text, "remark.withdraws", "warning.optional") or "?" in text:
        return False
    found = says(text, "harmless.aside", "harmless.reason", "harmless.comment")
    return found and not warns(pattern("harmless.aside").sub(" ", text))


def role_of(text: str, follows_erratum: bool) -> Role | None:
    """The role of a sentence that says whether the rule, or another erratum, still stands.

    `follows_erratum` says that the entry has spoken of an earlier erratum.
    """
    is_earlier = says(text, "remark.earlier")
    if says(text, "remark.supersedes") and is_earlier:
        return "unknown" if says(text, "remark.partly") else "supersedes"
    dismisses = (is_earlier or follows_erratum) and says(text, "remark.dismisses")
    is_an_edit = (
        is_earlier
        or follows_erratum
        or says(text, "remark.edit")
        or len(text.split()) <= _BARE_REMARK
    )
    if dismisses or (is_an_edit and says(text, "remark.withdraws")):
        return "unknown" if says(text, "remark.partly", "warning.optional") else "withdraws"
    if says(text, "remark.forbids", "remark.stands"):
        return "stands"
    if is_earlier:
        return (
            "unknown"
            if says(text, "warning.optional")
            else "harmless"
            if says(text, "remark.repeats")
            else "report"
        )
    return None
