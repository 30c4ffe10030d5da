import pytest
from structure_support import PROSE, block, draft


def scanned(*labels):
    """Rules read by OCR. A label may come with its word's fields."""
    pairs = [label if isinstance(label, tuple) else (label, {}) for label in labels]
    return draft(*(block(f"{label} {PROSE}", ocr=fields) for label, fields in pairs))


def numbers(found):
    return [record.number.text for record in found.walk()]


def test_brackets_read_as_characters_are_mended_and_logged():
    labels = ["[3.1]", "[3.11]", "[3.121", "13.13J", "[3.14J", "[3.2[", "[3.21]"]
    found = draft(*(f"{label} ~" for label in labels))
    assert numbers(found) == ["3.1", "3.11", "3.12", "3.13", "3.14", "3.2", "3.21"]
    mended = list(found.walk())[3]
    repair = mended.number.words[0].repair
    assert (repair.read, repair.kind, mended.label) == ("13.13J", "misreading", "[3.13]")
    assert "after 3.12 and before 3.14" in repair.reason
    assert not found.findings


@pytest.mark.parametrize(
    "misread",
    ["4.Z", "4,2", ("4.7", {"rival": "4.2"}), ("4.7", {"doubtful": True})],
)
def test_a_reading_that_the_sequence_proves_is_taken(misread):
    found = scanned("3.1", "3.2", "4.1", misread, "4.3", "4.4")
    assert numbers(found) == ["3.1", "3.2", "4.1", "4.2", "4.3", "4.4"]


def test_look_up_numbers_are_mended_too():
    found = scanned("011", "012", "O13", ("074", {"rival": "014"}), "015", "016")
    assert numbers(found) == ["011", "012", "013", "014", "015", "016"]


def test_a_real_gap_is_not_filled():
    found = scanned("011", "012", ("014", {"rival": "013", "doubtful": True}), "015", "016")
    assert numbers(found) == ["011", "012", "014", "015", "016"]


def test_without_proof_the_number_stays_and_is_flagged():
    found = scanned("4.1", "4.2", ("9.4", {"doubtful": True}), "4.6", "4.7")
    assert numbers(found) == ["4.1", "4.2", "9.4", "4.6", "4.7"]
    assert [(finding.code, finding.record) for finding in found.findings] == [
        ("doubtful-number", "w/9.4")
    ]


def test_a_misprint_in_born_digital_text_is_no_misreading():
    found = draft(*(f"{label} ~" for label in ["4.1", "4.2", "4.8", "4.4", "4.5"]))
    assert numbers(found) == ["4.1", "4.2", "4.8", "4.4", "4.5"]
