"""One entry at a time, in many house styles, against the invented rulebook."""

# ruff: noqa: E501  (a case is easier to read on one line)

import pytest

THREE_TO_FOUR = ("2.1", "three", "four")
SECOND = ("2.1", "A unit may not save points for a later turn.", "A unit may save one point.")
NO_SECOND = ("2.1", " A unit may not save points for a later turn.", "")
RAFTS = ("2.1", "Boats move first.", "Boats move first. Rafts move last.")

APPLIED = [
    # Quoted words, in either order
    ('2.1 Change "three" to "four".', *THREE_TO_FOUR),
    ("2.1: Replace “three movement” with “four movement.”", *THREE_TO_FOUR),
    ("[2.1] (Correction) 'three' should read 'four'.", *THREE_TO_FOUR),
    ('2.1 Allowances (correction): For "three" read "four".', *THREE_TO_FOUR),
    ('2.1 It should say "four movement points", not "three movement points".', *THREE_TO_FOUR),
    ('2.1 Read "four" instead of "three".', *THREE_TO_FOUR),
    ('2.1 Substitute "four" for "three".', *THREE_TO_FOUR),
    ('2.1 "four movement points" replaces "three movement points".', *THREE_TO_FOUR),
    ('2.1 "three" -> "four"', *THREE_TO_FOUR),
    ('2.1 The word "three" is changed to "four".', *THREE_TO_FOUR),
    ('2.1 Where it says "three", it should say "four".', *THREE_TO_FOUR),
    ('2.1 Change "...has three movement..." to "...has four movement..."', *THREE_TO_FOUR),
    ("2.1 Each unit should have four movement points, not three.", *THREE_TO_FOUR),
    ("2.1 Change three to four.", *THREE_TO_FOUR),
    ('2.1\nOld: "three movement points"\nNew: "four movement points"', *THREE_TO_FOUR),
    ("2.1 Allowances\n\nNow: Each unit has four movement points.\n\nWas: Each unit has three movement points.", *THREE_TO_FOUR),
    ("2.1 Allowances\n\nReads: has three movement\n\nShould read: has four movement", *THREE_TO_FOUR),
    ('2.1 Now reads "four movement points" (was "three movement points").', *THREE_TO_FOUR),
    ('2.1 The rule says "three movement points". It should say "four movement points".', *THREE_TO_FOUR),
    ("4.1 The number of sacks should be 10 rather than 12.", "4.1", "12", "10"),
    ("4.1 Sacks of salt reduced from 12 to 10.", "4.1", "12", "10"),
    ("2.4 The reference to 2.2 should be to 2.3.", "2.4", "2.2", "2.3"),
    ('2.4 Change "(see 2.2)" to "(see 2.3)".', "2.4", "2.2", "2.3"),
    ('3.1 In the last sentence, change "one die" to "two dice".', "3.1", "defender rolls one die", "defender rolls two dice"),
    ('3.1 Change "one die" to "two dice" in the second sentence.', "3.1", "attacker rolls one die", "attacker rolls two dice"),
    ('3.1 Change all occurrences of "one die" to "two dice".', "3.1", "one die", "two dice"),
    ('3.1 Change the second "one die" to "two dice".', "3.1", "defender rolls one die", "defender rolls two dice"),
    ('2.1 Change "boats" to "barges".', "2.1", "Boats", "Barges"),
    # The target anywhere
    ('Rule 2.1: change "three" to "four".', *THREE_TO_FOUR),
    ('In case 2.1, change "three" to "four".', *THREE_TO_FOUR),
    ('Change "three" to "four" in rule 2.1.', *THREE_TO_FOUR),
    ('• Movement (2.1): change "three" to "four".', *THREE_TO_FOUR),
    ('Page 4, column 2, §2.1, line 1: "three" should be "four".', *THREE_TO_FOUR),
    ('p. 4 (2.1) - replace "three" by "four"', *THREE_TO_FOUR),
    ('1. Section 2.1 – Change "three" to "four".', *THREE_TO_FOUR),
    ('E-2.1 Change "three" to "four".', *THREE_TO_FOUR),
    ('Correction to 2.1: change "three" to "four".', *THREE_TO_FOUR),
    ('Allowances: change "three" to "four".', *THREE_TO_FOUR),
    ('Page 4, under Allowances: "three" should read "four".', *THREE_TO_FOUR),
    ('Section 2: change "three movement points" to "four movement points".', *THREE_TO_FOUR),
    ('Q: Is 2.1 right?\nA: No. In 2.1, change "three" to "four".', *THREE_TO_FOUR),
    ("| Rule | Reads | Should read |\n|---|---|---|\n| 2.1 | three | four |", *THREE_TO_FOUR),
    ("| Page | Case | New | Old |\n|---|---|---|---|\n| 4 | 2.1 | four | three |", *THREE_TO_FOUR),
    ('| Rule | Correction |\n|---|---|\n| 2.1 | Change "three" to "four". |', *THREE_TO_FOUR),
    # Sentences
    ('2.1 The second sentence should read: "A unit may save one point."', *SECOND),
    ("2.1 Replace the 2nd sentence with: A unit may save one point.", *SECOND),
    ('2.1, sentence 2: change to read "A unit may save one point".', *SECOND),
    ("2.1 Change the next to last sentence to read as follows:\n\nA unit may save one point.", *SECOND),
    ("2.1 Second sentence: A unit may save one point.", *SECOND),
    ('The second sentence of rule 2.1 is replaced by "A unit may save one point."', *SECOND),
    ('2.1 Replace the sentence beginning "A unit may not" with "A unit may save one point."', *SECOND),
    ('2.1 The second sentence should read "A unit may save one point." This was lost in print.', *SECOND),
    ("2.1 Second sentence should read: A unit may save one point. Also note that boats are units.", *SECOND),
    ("2.1 The second sentence is wrong. It should read: A unit may save one point.", *SECOND),
    ("2.1 Delete the second sentence.", *NO_SECOND),
    ("2.1 The second sentence should be deleted.", *NO_SECOND),
    ('2.1 Strike "A unit may not save points for a later turn."', *NO_SECOND),
    ("2.1 Delete the last two sentences.", "2.1", " A unit may not save points for a later turn. Boats move first.", ""),
    ("2.2 Second paragraph, last sentence should read: Guides fight at half strength.", "2.2", "never fight", "fight at half strength"),
    ("2.2 Delete the last sentence of the first paragraph.", "2.2", " A cart may never enter marsh, and a rider must stop there.", ""),
    ("3.3 Riders (correction): The last sentence should read: They may advance.", "3.3", "must", "may"),
    ("3.3 The first sentence under Archers should read: They shoot at a range of three hexes.", "3.3", "two", "three"),
    ("2.4 ...all fords are closed to carts.", "2.4", "closed.", "closed to carts."),
    ('2.4 Last sentence should read "...all fords and bridges are closed."', "2.4", "fords", "fords and bridges"),
    ('3.2 should read "...beaten unit retreats one or two hexes..."', "3.2", "two", "one or two"),
    # Additions
    ("2.1 Add: Rafts move last.", *RAFTS),
    ("2.1 (addition) Rafts move last.", *RAFTS),
    ("2.1 Allowances (omission): Rafts move last.", *RAFTS),
    ('2.1 Add the following sentence at the end: "Rafts move last."', *RAFTS),
    ('Add to the end of 2.1: "Rafts move last."', *RAFTS),
    ('2.1 Append "Rafts move last."', *RAFTS),
    ("2.1 After the first sentence, insert: Rafts have two.", "2.1", "points. A", "points. Rafts have two. A"),
    ('2.1 Insert "Rafts have two." before the last sentence.', "2.1", "Boats", "Rafts have two. Boats"),
    ('2.1 Add a new first sentence: "Move one unit at a time."', "2.1", "Each", "Move one unit at a time. Each"),
    ('2.1 Insert "and rafts" after "Boats".', "2.1", "Boats", "Boats and rafts"),
    ('2.1 After "Boats" add "and rafts".', "2.1", "Boats", "Boats and rafts"),
    ('3.2 Add the word "empty" before "hexes".', "3.2", "hexes", "empty hexes"),
    ('3.2 Add "one hex" to the end of the last sentence.', "3.2", "advance.", "advance one hex."),
    ("2.1 Add a new paragraph: Rafts move last.", "2.1", "first.", "first.\n\nRafts move last."),
    # Deleted words, paragraphs and items
    ('2.1 Delete the word "not".', "2.1", "may not", "may"),
    ('2.2 Remove ", and a rider must stop there".', "2.2", ", and a rider must stop there", ""),
    ("2.2 Delete the second paragraph.", "2.2", "\n\nA guide lowers the cost by one. Only one guide may help each unit. Guides never fight.", ""),
    ("2.2 Replace the first paragraph with: Marsh costs 3 points. Carts sink.", "2.2", "Entering a marsh hex costs 2 points. A cart may never enter marsh, and a rider must stop there.", "Marsh costs 3 points. Carts sink."),
    ("2.3 Item b) should read: Two units may stand in a marsh hex.", "2.3", "One unit", "Two units"),
    ('2.3(b) should read: "Two units may stand in a marsh hex."', "2.3", "One unit", "Two units"),
    ("2.3c Delete.", "2.3", "\nc) Leaders do not count.", ""),
    ("2.3 Add: d) Boats do not count.", "2.3", "not count.", "not count.\nd) Boats do not count."),
    ("3.4 Delete the second bullet.", "3.4", "• a torch\n", ""),
    ('3.4 The last bullet should read "two sacks of salt".', "3.4", "a sack", "two sacks"),
    ('3.4 Add a fourth bullet: "a rope"', "3.4", "salt", "salt\n• a rope"),
    ('3.4 Insert a new bullet after the first bullet: "a rope"', "3.4", "ladder", "ladder\n• a rope"),
    # Whole rules
    ("4.2 Replace entire rule: Nobody wins early.", "4.2", "The Reeve wins at once if the Raider's leader is taken.", "Nobody wins early."),
    ('Rule 4.2 should read: "The Reeve wins at once if two boats are taken."', "4.2", "the Raider's leader is", "two boats are"),
    ("4.2 Delete this rule.", "4.2", "The Reeve wins at once if the Raider's leader is taken.", ""),
    ("Delete case 4.2.", "4.2", "The Reeve wins at once if the Raider's leader is taken.", ""),
    ("Rule 4.2 is deleted.", "4.2", "The Reeve wins at once if the Raider's leader is taken.", ""),
    # Several instructions
    ('2.1 Change "three" to "four" and "Boats" to "Rafts".', "2.1", "three movement points. A unit may not save points for a later turn. Boats", "four movement points. A unit may not save points for a later turn. Rafts"),
    ("3.2 Delete the first sentence. The third sentence should read: The winner must advance.", "3.2", "A beaten unit retreats two hexes. If it cannot, it is removed. The winner may", "If it cannot, it is removed. The winner must"),
    ('2.1 Delete "three" and insert "four".', *THREE_TO_FOUR),
    ('2.1 Strike "three" and substitute "four" in its place.', *THREE_TO_FOUR),
    ("2.1 Delete the second sentence. Replace with: A unit may save one point.", *SECOND),
    ('2.2 Second paragraph: change "by one" to "by two". Delete the first sentence of paragraph 1.', "2.2", "Entering a marsh hex costs 2 points. A cart may never enter marsh, and a rider must stop there.\n\nA guide lowers the cost by one", "A cart may never enter marsh, and a rider must stop there.\n\nA guide lowers the cost by two"),
    ('2.2 First paragraph: change "2 points" to "3 points". Delete the last sentence.', "2.2", "2 points. A cart may never enter marsh, and a rider must stop there.", "3 points."),
    # Other ways to show the place
    ("Rule 2.2, second paragraph. Delete the first sentence.", "2.2", "A guide lowers the cost by one. ", ""),
    ("2.2 Second paragraph. Delete the first sentence.", "2.2", "A guide lowers the cost by one. ", ""),
    ("Page 2, Allowances. Delete the last sentence.", "2.1", " Boats move first.", ""),
    ("The last sentence of 2.1 should be ignored.", "2.1", " Boats move first.", ""),
    ('2.1 The chart is correct. Change "three" to "four".', "2.1", "three", "four"),
    ('Page 4: change "three movement points" to "four movement points".', *THREE_TO_FOUR),
    ('Page 4 – Movement, Alowances: change "three" to "four".', *THREE_TO_FOUR),
    ("2.1 (see also 2.2) Delete the second sentence.", *NO_SECOND),
    ('2.2 Add a paragraph between the first and second paragraphs: "Boats ignore this."', "2.2", "\n\n", "\n\nBoats ignore this.\n\n"),
    ('3.3 Add to Archers: "They never retreat."', "3.3", "never advance.", "never advance. They never retreat."),
    ("3.3 Delete the Riders paragraph.", "3.3", "\n\nRiders: They add one to the roll. They must advance.", ""),
    ('3.4 Delete "a torch" from the list.', "3.4", "• a torch\n", ""),
    ('3.2 The word "not" is missing before "advance".', "3.2", "may", "may not"),
    ('3.1 Change "die" to "dice" in both places.', "3.1", "die", "dice"),
    ('2.2 Change "A cart" to "an ox".', "2.2", "A cart", "An ox"),
    ('(v1.2) Rules Reference page 4, column 1, "Allowances"\n\nThe second sentence of this entry should read: "A unit may save one point."', *SECOND),
    ("[2.1] Boat Movement (addition) : Rafts move last.", *RAFTS),
    # Where the wording ends
    ("2.1 Add: Rafts move last. (Issue #31)", *RAFTS),
    ('2.1 Add:\n\n"Rafts move last.\n\n"Carts wait."', "2.1", "first.", "first. Rafts move last.\n\nCarts wait."),
    # Prose
    ("2.1 Each unit has four movement points, not three.", *THREE_TO_FOUR),
    ("2.1 Each unit has not three but four movement points.", *THREE_TO_FOUR),
    ("2.1 Units now have four movement points (was three).", *THREE_TO_FOUR),
    ("2.1 Each unit has four movement points.", *THREE_TO_FOUR),
    ("2.1 three -> four", *THREE_TO_FOUR),
    ("2.1 A unit has four MP, up from three.", *THREE_TO_FOUR),
    ("2.1 The rule says three. It should be four.", *THREE_TO_FOUR),
    ("2.1 Boats move last, not first.", "2.1", "first", "last"),
    ("3.1 The defender rolls two dice, not one.", "3.1", "defender rolls one die", "defender rolls two dice"),
    ("3.2 A beaten unit should retreat one hex.", "3.2", "two hexes", "one hex"),
    ("3.2 The loser, not the winner, may advance.", "3.2", "winner", "loser"),
    ("3.2 (Correction) The winner may not advance.", "3.2", "may", "may not"),
    ("2.2 In the first sentence, the figure 2 should be a 3.", "2.2", "2", "3"),
    ("Q: Do units really have three movement points (2.1)?\nA: No, that is a misprint. Each unit has four movement points.", *THREE_TO_FOUR),
    # A title is a label
    ("2.1 Night Marches (correction): Delete the last sentence.", "2.1", " Boats move first.", ""),
    ('Allowances. Change "three" to "four".', *THREE_TO_FOUR),
    # An earlier sentence gives the place
    ("2.2 There is an error in the second paragraph. Delete the first sentence.", "2.2", "A guide lowers the cost by one. ", ""),
    ('2.2 The first paragraph is incomplete. Add: "Boats pay 1 point."', "2.2", "there.", "there. Boats pay 1 point."),
    ("3.3 The rule for Archers is wrong. Delete the last sentence.", "3.3", " They never advance.", ""),
    # Remarks that leave the edit as it is
    ('2.1 Change "three" to "four". Thanks to all who wrote in.', *THREE_TO_FOUR),
    ('2.1 Change "three" to "four", which agrees with the chart.', *THREE_TO_FOUR),
    ('2.1 Change "three" to "four". Raiders were too slow.', *THREE_TO_FOUR),
    ('2.1 Change "three" to "four". Boats are unaffected.', *THREE_TO_FOUR),
    ('2.1 Change "three" to "four". A unit has four movement points.', *THREE_TO_FOUR),
    ('2.1 Change "three" to "four".\n\nFor example: a rider crosses two marsh hexes.', *THREE_TO_FOUR),
    ('2.2 The last sentence should read "... Guides never ever fight." The "ever" was left out.', "2.2", "never fight", "never ever fight"),
    # An item's label, and a span
    ("2.3 b) Two units, not one.", "2.3", "One unit", "Two units"),
    ('3.2 Delete from "If it" to "removed."', "3.2", " If it cannot, it is removed.", ""),
    # More additions
    ("2.1 New final sentence: Rafts move last.", *RAFTS),
    ('2.1 Begin the rule with this sentence: "Move singly."', "2.1", "Each", "Move singly. Each"),
    ('3.2 Append "one hex" to the last sentence.', "3.2", "advance.", "advance one hex."),
    # German and French
    ('2.1 Statt „three“ muss es „four“ heißen.', "2.1", "three", "four"),
    ('2.1 Es muss „four“ heißen, nicht „three“.', "2.1", "three", "four"),
    ("2.1 : la dernière phrase devient : « Boats move last. »", "2.1", "first", "last"),
    ("2.1 Ersetze „three“ durch „four“.", *THREE_TO_FOUR),
    ("Regel 2.1: Statt „three“ muss es heißen „four“.", *THREE_TO_FOUR),
    ("2.1 Der zweite Satz muss lauten: „A unit may save one point.“", *SECOND),
    ("2.1 Streiche den zweiten Satz.", *NO_SECOND),
    ("Règle 2.1 : remplacer « three » par « four ».", *THREE_TO_FOUR),
    ("2.1 Supprimer la deuxième phrase.", *NO_SECOND),
    ("2.1 Ajouter : Rafts move last.", *RAFTS),
]  # fmt: skip


@pytest.mark.parametrize(("entry", "number", "old", "new"), APPLIED)
def test_a_safe_edit_changes_its_words_and_no_others(amended, entry, number, old, new):
    result = amended(f"Errata\n\n{entry}\n")
    rule = result.rule(number)
    assert [(row.status, row.reason) for row in result.errata if row.status != "applied"] == []
    assert old in rule.text
    assert rule.amended == rule.text.replace(old, new)
    assert result.changed == [rule]


HELD = [
    ('3.1 Change "one die" to "two dice".', "place-unclear"),
    ('2.1 Change "five" to "four".', "words-missing"),
    ('2.1 (optional) Change "three" to "four".', "optional"),
    ('2.1 If you use the boats variant, change "three" to "four".', "optional"),
    ("2.1 The fifth sentence should read: Rafts move last.", "words-missing"),
    ("2.1 The first sentence should read: Boats move last.", "place-unclear"),
    ("2.1 Last sentence should read: Boats move last. They are slow in the reeds.", "wording-unclear"),
    ('2.1 The last sentence should read: "Boats move last.', "wording-unclear"),
    ("2.1 Last sentence: this applies in fog too.", "no-wording"),
    ("2.1 should read: Boats move last.", "place-unclear"),
    ("2.1 Replace entire rule: Each unit has four...", "cut-off"),
    ("2.1 Replace entire rule: Each unit has four points and may spend the", "cut-off"),
    ("2.1 Add: Rafts move [text cut off]", "cut-off"),
    ("2.1 Delete the second line.", "place-unclear"),
    ("2.1 Delete the last sentence of the example.", "unclear-remark"),
    ("2.1 (omission) The rule on rafts was left out; they should move last.", "wording-unclear"),
    ("2.1 Add: Rafts move last.\n\nWe found this in play.", "unclear-remark"),
    ('2.1 Add "and rafts".', "place-unclear"),
    ("2.1 Delete the first and third sentences of paragraph 2.", "words-missing"),
    ('2.1 Change "three" to "four". Delete the ninth sentence.', "words-missing"),
    ("2.2 Replace entire paragraph: Marsh is closed.", "place-unclear"),
    ("2.1 and 2.4 should read: Nothing moves.", "place-unclear"),
    ("2.2 The die roll for leaders should be 3 rather than 2.", "unclear-remark"),
    ('Skirmish Table: change "AR" to "AE".', "place-unclear"),
    # Words that only point at what is meant
    ('2.1 Delete everything after "points".', "place-unclear"),
    ('2.1 Replace the text after "three movement points." with "Nothing is saved."', "place-unclear"),
    ('2.1 The definition of "Boats" should read "Boats are small craft with oars."', "place-unclear"),
    ('2.1 Delete "A unit" through "turn".', "place-unclear"),
    ('2.4 Change "fourth" and "closed" to "third" and "open".', "unclear-remark"),
    ('2.1 Delete the sentence "A unit may not save".', "place-unclear"),
    ('2.2 Delete the reference to "rider".', "place-unclear"),
    ('2.1 Change "three" to "four movement points".', "wording-unclear"),
    ("2.1 Delete the end of the second sentence.", "place-unclear"),
    ("2.1 Delete the first half of the second sentence.", "place-unclear"),
    ("2.1 Delete this sentence.", "place-unclear"),
    ("2.2 Delete this paragraph.", "place-unclear"),
    ("2.3 Delete the last sentence.", "place-unclear"),
    ('Skirmish Table: the 3-1 column heading should read "4-1".', "place-unclear"),
    ('2.1 Delete the first sentence and add: "Rafts have two."', "place-unclear"),
    ('"Boats move" should be "Boats sail".', "other-text"),
    # Words about the wording
    ("2.1 The second sentence should read as printed.", "no-wording"),
    ("2.1 The last sentence should state that boats move last.", "no-wording"),
    ('2.1 Add "Usually," to the beginning of the last sentence.', "place-unclear"),
    ("2.1 Renumber this rule as 2.5.", "no-wording"),
    ("2.1 Add: Rafts move last. This keeps the game short.", "wording-unclear"),
    ("2.1 Add: Rafts move last. -- Ed.", "wording-unclear"),
    ("2.1 The last sentence should read: Boats move last (not first).", "wording-unclear"),
    ('2.1 Add: "Rafts move last." They are slow."', "wording-unclear"),
    ('2.1 Change "three movement points" to "four movement points" for riders.', "unclear-remark"),
    ("2.1 Add: Rafts move last. ED: I LIKE THIS.", "wording-unclear"),
    ("2.1 Exception #1, Example (addition): A raft moves two hexes.", "other-text"),
    ('Playbook page 4, 2.1: change "three" to "four".', "other-text"),
    ('2.1 The following text was added: "Rafts move last."', "place-unclear"),
    ("2.1 The last sentence has been deleted.", "place-unclear"),
    # Rules of play that sound like edits
    ('3.5 In marsh, "DE" becomes "DR".', "unclear-remark"),
    ('3.5 Replace "DE" results with "DR" when attacking across a ford.', "place-unclear"),
    ('3.5 Ignore the "DE" result.', "no-wording"),
    # An earlier sentence narrows the place
    ("2.1 The example is wrong. Delete the last sentence.", "unclear-remark"),
    ('2.1 The chart on the back page is wrong. Change "three" to "four".', "unclear-remark"),
    ('2.1 Change "three" to "four" on the Turn Track.', "unclear-remark"),
    ('2.1 Change "three" to "four". The rulebook is correct.', "other-text"),
    ("2.4 (Addition) This rule was left incomplete; the tide also turns on Turn 1.", "wording-unclear"),
    # Not for everyone, or not at all
    ('2.1 Change "three" to "four". This is for the tournament scenario.', "unclear-remark"),
    ('2.1 Change "three" to "four". To help a novice only.', "optional"),
    ('2.1 If you find the Raider too weak, try this. Change "three" to "four".', "optional"),
    ('2.1 Change "three" to "four". Use this only if both players agree.', "optional"),
    ("2.1 Delete all but the first sentence.", "place-unclear"),
    ('2.1 In the Winter scenario, change "three" to "four".', "unclear-remark"),
    ('2.1 Change "three" to "four" (first edition only).', "unclear-remark"),
    ('2.1 Change "three" to "four" for riders.', "unclear-remark"),
    ('2.1 The earlier errata said to change "three" to "four".', "no-wording"),
    ('4.1 The "12" on the map should be "10".', "unclear-remark"),
    ('House Rules\n\n2.1 Change "three" to "four".', "optional"),
    ('Playbook Errata\n\n2.1 Change "three" to "four".', "other-text"),
    ("2.1 Is this so at night?\n\nA. Yes, but ignore the last sentence.", "unclear-remark"),
    ("3.1 The results for '1' and '2' should be interchanged.", "no-wording"),
    # The next sentence corrects or limits the edit
    ('2.1 Change "three" to "four". Actually, make that "six".', "unclear-remark"),
    ('2.1 Change "three" to "four". Riders keep the old value.', "unclear-remark"),
    ('2.1 Change "three" to "four". Riders are unaffected.', "unclear-remark"),
    ('2.1 Change "three" to "four". Riders have three.', "unclear-remark"),
    ('2.1 Change "three" to "four". Not really.', "unclear-remark"),
    ('2.1 Change "three" to "four". The playtesters said five.', "unclear-remark"),
    # Prose that may be for a case, or means the opposite
    ("2.1 Riders have four movement points, not three.", "unclear-remark"),
    ("2.1 At night each unit has two movement points, not three.", "unclear-remark"),
    ("3.3 Riders subtract two from the roll, not one.", "unclear-remark"),
    ("3.1 A roll of two dice is made, not one.", "place-unclear"),
    ("3.2 A beaten unit retreats 1, not two.", "wording-unclear"),
    ("4.1 The Reeve wins with 12 sacks of salt.", "no-wording"),
    # Not understanding an entry is no evidence that it changes nothing
    ("2.1 Add one to the allowance of a unit with a guide.", "no-wording"),
    ("3.2 Remove the unit before the winner advances.", "no-wording"),
    ("3.1 Ignore the river when the attacker is in a boat.", "no-wording"),
    ("2.3 Leaders take up room like anyone else.", "no-wording"),
    ("2.1 (clarification) Each unit has four movement points.", "no-wording"),
    ("3.2 (clarification) The winner may not advance.", "no-wording"),
    ("Q: Is the 12 in 4.1 a misprint?\nA: Yes.", "no-wording"),
]  # fmt: skip


@pytest.mark.parametrize(("entry", "reason"), HELD)
def test_an_unsafe_edit_is_held_with_its_reason(amended, entry, reason):
    result = amended(f"Errata\n\n{entry}\n")
    assert {(row.status, row.code) for row in result.errata} == {("held", reason)}
    assert result.changed == []


@pytest.mark.parametrize(
    "entry",
    [
        "2.1 (clarification) Leaders are units too.",
        "Clarifications\n\n2.1 Leaders are units too.",
        '3.1 "Adjacent" means next to the hex, not "in range".',
        "2.1 The first sentence applies to boats too.",
        "2.2 Note that boats never enter marsh hexes by night.",
        "4.1 The Raider may carry any amount; he is not limited to 20 sacks.",
        '2.1 Do not change "three" to "four".',
        "2.1 The second sentence should not be deleted.",
        'Q: Should 2.1 say "four" instead of "three"?\nA: No.',
    ],
)
def test_an_entry_that_asks_for_no_edit_is_only_attached(amended, entry):
    result = amended(f"Errata\n\n{entry}\n")
    assert [(row.action, row.status) for row in result.errata] == [("note", "attached")]
    assert result.changed == []


@pytest.mark.parametrize(
    "entry",
    [
        '2.1 Change "two movement points" to "three movement points".',
        '2.1 Change "movement points" to "three movement points".',
        "2.1 The last sentence should read: Boats move first.",
        "2.1 Add: Boats move first.",
        '3.1 Insert "adjacent" before "hex".',
        '2.4 Last sentence should read "...all fords are closed."',
        "4.2 Replace entire rule: The Reeve wins at once if the Raider’s leader is taken.",
        "Skirmish Table: the result for a roll of 3 in the 3-1 column should be DE.",
    ],
)
def test_a_correction_that_the_book_carries_is_recognised(amended, entry):
    result = amended(f"Errata\n\n{entry}\n")
    assert [row.status for row in result.errata] == ["already_applied"]
    assert result.changed == []


@pytest.mark.parametrize(
    ("entry", "row", "cells"),
    [
        ('Skirmish Table: in the 2-1 column, change "AR" to "EX".', 0, ["1", "AR", "EX", "NE"]),
        ("Skirmish Table: a roll of 2 at 3-1 should be DE, not DR.", 1, ["2", "AR", "NE", "DE"]),
        ('3.5 Row 3, column 1-1 should read "DR".', 2, ["3", "DR", "DR", "DE"]),
        ('On the Skirmish Table, change "DE" to "EX".', 2, ["3", "NE", "DR", "EX"]),
        ("Skirmish Table\n\nDie 1, column 3-1: should be DR.", 0, ["1", "AR", "AR", "DR"]),
    ],
)
def test_a_cell_is_found_by_its_headings_or_its_value(amended, entry, row, cells):
    table = amended(f"Errata\n\n{entry}\n").table
    expected = list(table.table.rows)
    expected[row] = cells
    assert table.amended_table.rows == expected


def test_a_title_is_amended_apart_from_the_body(amended):
    rule = amended('Errata\n\n2.4 The title should read "Tides and Fords".\n').rule("2.4")
    assert (rule.title, rule.amended_title, rule.amended) == ("Tides", "Tides and Fords", None)


def test_a_held_edit_shows_what_it_would_do(amended):
    result = amended('Errata\n\n2.1 (optional) Change "three" to "four".\n')
    assert result.errata[0].proposed == result.rule("2.1").text.replace("three", "four")


def test_entries_that_run_together_keep_their_own_rules(amended):
    result = amended(
        'Errata\n\n2.1 Add: Rafts move last. 2.4 Change "fourth" to "third". '
        "Delete the last sentence. 3.2 Delete the first sentence.\n"
    )
    assert {rule.number: rule.amended[-20:] for rule in result.changed} == {
        "2.1": "st. Rafts move last.",
        "2.4": "hird turn (see 2.2).",
        "3.2": " winner may advance.",
    }


def test_each_of_several_targets_gets_its_own_instruction(amended):
    result = amended('Errata\n\nIn 2.1 change "three" to "four", and in 4.1 change "12" to "10".\n')
    assert [(row.number, row.status) for row in result.errata] == [
        ("2.1", "applied"),
        ("4.1", "applied"),
    ]
    assert "10 sacks" in result.rule("4.1").amended


@pytest.mark.parametrize("head", ["2.1, 2.2 and 2.3:", "Rules 2.1-2.3:", "2.1/2.2/2.3"])
def test_one_addition_goes_to_every_rule_that_is_listed(amended, head):
    result = amended(f"Errata\n\n{head} Add: Fog halves this.\n")
    assert [rule.number for rule in result.changed] == ["2.1", "2.2", "2.3"]
    assert all(rule.amended.endswith("Fog halves this.") for rule in result.changed)


def test_a_book_that_carries_one_correction_is_not_cut_by_position(amended):
    result = amended("Errata\n\n2.1 Add: Boats move first.\n\n3.2 Delete the last sentence.\n")
    assert [row.status for row in result.errata] == ["already_applied", "held"]


@pytest.mark.parametrize(
    "entry",
    [
        "2.3 b) This includes reeds and bogs of any kind, we think.",
        "2.3 b) is wrong.",
        '2.1 (Raider) Change "three" to "four".',
        '2.1 We nearly changed "three" to "four".',
        '2.1 Switch "three" with "four".',
        '2.1 Extend "Boats" to "Rafts".',
        '2.1 Change "three" to "four". Withdrawn.',
        '2.1 Change "three" to "four". This was rejected by the developer.',
        '2.1 Change "three" to "four". This is being playtested.',
        '2.1 Change "three" to "four". Militia are not affected.',
        '2.1 Change "three" to "four". Boats were misprinted too.',
        '2.1 Change "Boats" to "Rafts" and "Barges".',
        '2.1 Raider archers: change "three" to "four".',
        "4.1 First edition: The Raider wins with 10 sacks of salt.",
        'These changes are optional.\n\n2.1 Change "three" to "four".',
        'The changes below are for the tournament only.\n\n2.1 Change "three" to "four".',
        '2.1 Change "three" to "four".\n\n4.1 Change "12" to "10".\n\nBoth of these are optional.',
        "| Rule | Reads | Should read |\n|---|---|---|\n| 2.1 | three | see below |",
        "| Rule | Reads | Should read |\n|---|---|---|\n| 2.1 | three | |",
        "Map: Marsh costs 3 points. Rule 2.2 is wrong.",
        "Q: (2.1) How many movement points has a unit?\nA: Four.",
        "Q: (2.2) May a cart enter marsh?\nA: Yes.",
        '2.1 Q: Should "three" be "four"? A: Yes.',
        "3.2 (Clarification) The winner must advance.",
        "2.2 (Correction) A cart may never enter marsh.",
    ],
)
def test_what_may_not_be_the_edit_that_it_seems_reaches_an_editor(amended, entry):
    result = amended(f"Errata\n\n{entry}\n")
    assert ({row.status for row in result.errata}, result.changed) == ({"held"}, [])


def test_a_bare_number_for_a_number_is_placed_in_the_paragraph_that_is_named(amended):
    rules = "Rules\n\n1.1 A roll of 8 passes.\n\nShaken units need 8.\n\n1.2 Boats float.\n"
    result = amended("Errata\n\n1.1 In the second paragraph, 8 should be 10.\n", rules=rules)
    assert result.rule("1.1").amended == "A roll of 8 passes.\n\nShaken units need 10."
