"""Why an entry has its status: a short list of codes, each with one sentence."""

from enum import Enum

from rulebinder.model.erratum import Status


class Reason(Enum):
    EDITED = "applied", "The rule was changed as the entry says."
    NEW_RULE = "applied", "The entry's new rule was added to the book."
    WITHDRAWS = "applied", "It withdraws an earlier entry, whose change was undone."
    SUPERSEDED = "applied", "It was applied, and a later entry has since replaced its wording."
    EDITOR_APPLIED = "applied", "An editor decided how it changes the rule."
    ALREADY_READS = "already_applied", "The rule already reads as the entry says."
    CLARIFIES = "attached", "It is given as a clarification or an answer, with no correction."
    RULE_STANDS = "attached", "It says that the rule is right as printed."
    WITHDRAWN = "attached", "A later entry withdraws it, so its change is not in force."
    EDITOR_ATTACHED = "attached", "An editor decided that it changes no wording."
    NO_WORDING = "held", "It may change the rule, but no exact new wording could be read from it."
    UNCLEAR_REMARK = "held", "A part of it was not understood, and may limit or alter the change."
    OPTIONAL = "held", "It is worded or headed as an option or a suggestion."
    OTHER_TEXT = "held", "It may be meant for something other than this rule's own text."
    WORDS_MISSING = "held", "The words or the passage that it names were not found in the rule."
    PLACE_UNCLEAR = "held", "It is not certain which words of the rule it changes."
    WORDING_UNCLEAR = "held", "It is not certain where its new wording begins and ends."
    CUT_OFF = "held", "It breaks off, so its full wording is not known."
    DOUBTFUL_READING = "held", "Words that matter are struck through or may be misread."
    CONFLICT = "held", "Another entry changes the same words, and it is not known which holds."
    NUMBER_TAKEN = "held", "It adds a rule under a number that the book already uses."
    EDITOR_HELD = "held", "An editor decided to leave it unapplied."
    STALE_DECISION = "held", "An editor's decision on it no longer fits the rule."
    COMPONENT = "no_target", "It concerns a game component whose text is not in the rulebook."
    RULE_MISSING = "no_target", "The rulebook has no rule with this number or name."
    RULE_AMBIGUOUS = "no_target", "Several rules have this number or name."
    NO_RULE_NAMED = "no_target", "No rule's number, name or wording was found in it."
    NO_RULEBOOK = "no_target", "Its rulebook is not in the archive, or is not tied to this sheet."

    @property
    def status(self) -> Status:
        status: Status = self.value[0]
        return status

    @property
    def sentence(self) -> str:
        return self.value[1]

    @property
    def code(self) -> str:
        return self.name.lower().replace("_", "-")


# An entry that is held for one of these has a proposal for a part of it at most.
PARTLY_READ = frozenset({Reason.UNCLEAR_REMARK, Reason.WORDS_MISSING, Reason.CUT_OFF})


class UnplacedError(Exception):
    """An instruction has no one place in its rule."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.sentence)
        self.reason = reason
