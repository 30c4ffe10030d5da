import pytest
from hypothesis import given
from hypothesis import strategies as st


def declared(document, kind="misprint"):
    return [fix for fix in document.fixes if (fix.origin, fix.kind) == ("declared", kind)]


@pytest.fixture(scope="module")
def with_note(record, corrected):
    return lambda note: corrected(
        record("Ships leave the harbour at dawn.", number="1.1", title="Sailing"),
        record("A ship in a harbour is safe. Each ship repairs.", number="1.2", title="Safe Ports"),
        record(note, kind="note"),
    )


@pytest.mark.parametrize(
    "note",
    [
        'Transcription note: "harbuor" is corrected to "harbour" in 1.2.',
        "Transcriber's note: in rule 1.2, 'harbuor' has been changed to 'harbour.'",
        "The scan prints “harbuor” in the safe ports text; it is corrected here to “harbour”.",
        'The scan has "harbuor" for "harbour" (1.2).',
        'Misprints: read "harbour" for "harbuor" in 1.2.',
        'In 1.2 "harbour" was misprinted as "harbuor".',
        'Typo in Safe Ports: "harbour" (originally "harbuor").',
        "Transcriber's notes:\n1.2: harbuor -> harbour",
        "Typos fixed:\n1.2: harbuor changed to harbour",
        'Transcription note: replaced "a harbuor is" with "a harbour is".',
        'Typos: in 9.9, "shp" to "ship"; in 1.2, "harbuor" to "harbour".',
    ],
)
def test_a_declared_fix_is_undone_and_logged_at_its_place(with_note, note):
    document = with_note(note)
    [fix] = declared(document)
    assert (fix.record, fix.start, fix.before, fix.after) == ("book/1.2", 12, "harbuor", "harbour")
    assert (fix.place.start, fix.place.end) == (12, 19)
    assert document.records[1].printed.startswith("A ship in a harbuor is")
    assert document.records[1].text.startswith("A ship in a harbour is")
    assert document.records[2].text == document.records[2].printed == note
    assert not [fix for fix in document.fixes if fix.changes_reading]


@pytest.mark.parametrize(
    "note",
    [
        'Designer\'s note: we changed "haven" to "harbour" in 1.2 during testing.',
        'Transcription note: "haven" and "harbour" both occur in 1.2.',
        'Transcription note: "harbuor" should be "harbour" in 1.2, but is not corrected.',
    ],
)
def test_other_notes_declare_no_fix(with_note, note):
    assert not declared(with_note(note))


@pytest.mark.parametrize(
    ("note", "doubt"),
    [
        ('Typo: "shp" changed to "ship" in 1.2.', "2 words could be meant"),
        ('Typo: "harbuor" changed to "harbour".', "2 words could be meant"),
        ('Typo: "dwan" changed to "dawn" in 1.2.', "no such word"),
        ('Typo: "dwan" changed to "dawn" in 7.7.', "no such word"),
    ],
)
def test_a_fix_without_a_sure_place_is_reported(with_note, note, doubt):
    document = with_note(note)
    [finding] = document.findings
    assert finding.code == "declared-fix-unplaced" and doubt in finding.message
    assert not declared(document)


def test_a_count_settles_two_places(with_note):
    assert len(declared(with_note('Typo: "shp" changed to "ship" twice in 1.2.'))) == 2


def test_the_section_of_a_note_is_evidence(record, corrected):
    note = record('Typo: "flet" changed to "fleet".', kind="note")
    document = corrected(
        record("The fleet sails.", number="1"),
        record("A fleet rests.", number="2", children=[note]),
    )
    [fix] = declared(document)
    assert fix.record == "book/2" and "note's section" in fix.reason


def test_a_fix_made_throughout_is_logged_everywhere_and_checked(record, corrected):
    document = corrected(
        record("Siege guns end a siege.", number="1"),
        record("No seige lasts.", number="2"),
        record('Transcription note: "seige" is changed to "siege" throughout.', kind="note"),
    )
    assert document.records[0].printed == "Seige guns end a seige."
    assert all("does not list the places" in fix.reason for fix in declared(document))
    assert [(f.code, f.record) for f in document.findings] == [
        ("declared-fix-contradicted", "book/2")
    ]


def test_a_remark_beside_a_word_declares_its_fix(record, corrected):
    document = corrected(record('Roll for the convoy [printed: "convoi"] now (printed "Rev").'))
    assert [(fix.before, fix.after) for fix in declared(document)] == [("convoi", "convoy")]


@pytest.mark.parametrize(
    ("text", "gaps", "kept"),
    [
        ("Move three [illegible] north.", ["[illegible]"], []),
        ("Move [two words missing] north.", ["[two words missing]"], []),
        ("Fire. The chart is not reproduced here. Go.", ["The chart is not reproduced here."], []),
        ("Move the calvary [sic] north.", [], ["calvary [sic]"]),
        ("Then go (as printed; cut off in the scan)", *[["(as printed; cut off in the scan)"]] * 2),
        ("The list, as printed:", [], ["The list, as printed:"]),
        ("Use the strength as printed on the counter.", [], []),
        ("On turn one the supply phase is omitted (units cut off are missing).", [], []),
        ("Strength is kept as printed on the counter. Play basic music.", [], []),
    ],
)
def test_gaps_and_kept_wordings_are_logged_unchanged(record, corrected, text, gaps, kept):
    document = corrected(record(text))
    assert [fix.before for fix in declared(document, "gap")] == gaps
    assert [fix.after for fix in declared(document, "kept")] == kept
    assert document.records[0].text == text


_WORDINGS = st.lists(st.sampled_from(["ship", "Ship", "sails", "a", "4.2", "(x)"]), min_size=1)


@given(_WORDINGS, _WORDINGS, _WORDINGS, st.sampled_from(["", " throughout", " in 1"]))
def test_undoing_and_redoing_gives_the_transcribed_text(record, corrected, text, old, new, where):
    note = f'Transcription note: "{" ".join(old[:3])}" to "{" ".join(new[:2])}"{where}.'
    document = corrected(record(" ".join(text), number="1"), record(note, kind="note"))
    assert document.records[0].text == " ".join(text)
