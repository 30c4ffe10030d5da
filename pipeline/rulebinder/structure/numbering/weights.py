"""The points that each feature of a number is worth. A reading or a move scores their sum."""

from collections.abc import Iterable

NEVER = -100.0  # points; no other features can make up for it

WEIGHTS = {
    # Where it stands.
    "opens_block": 2.0,
    "opens_line": 1.2,  # after a full stop or a title
    "interrupts": -0.5,  # at the start of a line, in the middle of a sentence
    "inside_line": -0.4,  # after a full stop
    "follows_title": -0.7,
    # What follows it.
    "nothing_follows": -2.0,
    "unit_follows": -4.0,
    "lower_case_follows": -2.5,
    "digit_follows": -1.0,
    "numbers_follow": -2.5,  # it and the next line are mere numbers, as in an index
    "leader_follows": -3.0,
    "title_follows": 1.0,  # makes up for interrupting a sentence
    "die_roll": -3.0,  # 1-2, with 3-4 on the next line
    "ends_sentence": -1.5,
    # How it is set.
    "bold": 1.0,
    "heading": 1.0,
    "ornament": -0.6,
    "initials": -1.0,  # U.S.
    "unclosed": -0.5,
    "in_contents": 1.0,  # the contents list has this number with this title
    # How it is read.
    "as_case": -0.05,  # 6.33 as the third case of 6.3
    "as_deep_case": -0.05,  # 1.9.51 as the first case of 1.9.5
    "as_long_case": -0.1,
    "as_first_case": -0.05,  # 4.0 as the first rule under 4
    "look_alike": -0.3,  # letters read as digits
    "rival_reading": -0.8,  # what the other OCR engine read
    "other_digit": -2.0,
    "other_digit_in_damaged_text": -1.4,
    "other_digits_in_damaged_text": -1.6,
    # A whole number may head a section, but far more often it begins a list item.
    "whole": -1.5,
    "in_series": 1.0,  # M8
    "untitled": -1.0,
    "capitals": 0.7,
    "in_list": -2.0,
    "heads_nothing": -0.1,
    "unlike_sections": NEVER,  # it heads no rules, and is not set like the numbers that do
    # A look-up paragraph.
    "paragraph": -0.5,
    "alone": 0.5,
    "three_digits": 0.5,
    "unlike_paragraphs": -3.0,
    "odd_width": NEVER,
    # Whether it keeps the book's style.
    "odd_bracket": -1.6,
    "odd_shape": -1.6,  # 4.2a, where no other number has a letter
    "odd_root": -5.0,  # 4a, where the others begin as 4.2 does
    "odd_section": -2.6,  # a whole number, where sections are numbered 4.0
    "odd_closer": -0.4,
    "not_bold": -0.8,
    "not_alone": -0.8,
    "usual_case": 0.3,
    "restated": NEVER,  # it repeats a rule that is defined elsewhere
    # A number that is out of sequence opens a rule only if it scores above nothing with these.
    "stray": -1.45,
    "stray_counts_on": 0.01,  # decides between 7.11 as a rule and as a case
    "stray_repeats": NEVER,
    "stray_far_off": NEVER,  # no section near its own is in the book
    # The move from one number to the next.
    "in_step": 1.0,
    "gap": -0.5,
    "skipped_rule": -0.7,  # for each number left out
    "skipped_paragraph": -0.3,
    "rule_jump": -3.0,  # to any later number
    "paragraph_jump": -1.0,
    "rule_restart": -5.0,  # to an earlier number
    "paragraph_restart": -6.0,
    "under_new_heading": 2.5,  # a restart from 1
    "rule_repeat": -1.8,
    "paragraph_repeat": -1.0,
    "new_series": -0.2,  # SR1 after A9
    "late_start": -1.0,  # the most that a first number loses for not being 1
    "unproven": -1.0,  # out of step, beside a look-alike that nothing else shows to be misread
    # The markers of an outline, which restart under each parent.
    "marker_ignored": -3.0,
    "faint_marker_ignored": -0.7,  # inside a paragraph, or with no stop or bracket
    "marker_skipped": -1.8,
    "run_begins": -0.6,
    "run_of_one": -1.2,
    "unlike_run": -1.0,
    "level_closed": -0.01,
    "under_own_style": -0.5,
    "under_plainer_type": -1.0,
    "under_lesser_marker": -0.2,
    "replaces_like_run": -0.1,
    "replaces_other_run": -0.4,
    "replaces_greater_run": -0.8,
}


def score(features: Iterable[str]) -> float:
    return sum(map(WEIGHTS.__getitem__, features))
