"""What `work.toml` keeps off the site is in none of its files, downloads included."""

import sites
from inspecting import broken_links
from sites import everything, holding


def without(tmp_path, work, **fields):
    documents = sites.documents()
    documents[work].work = documents[work].work.model_copy(update=fields)
    site = sites.published(tmp_path, documents.values())
    assert broken_links(site) == []
    return everything(site)


def test_a_withheld_rulebook_leaves_no_word_and_its_errata_stay(site, tmp_path):
    whole, files = everything(site), without(tmp_path, "rules", publish=False)
    for words in ("A barge moves", "A punt", "Mill &", "rules/1.1", sites.CHECKSUM):
        assert holding(whole, words)
        assert holding(files, words) == []
    assert "works/sheet/index.html" in holding(files, "Barges have lost a hex.")


def test_a_withheld_sheet_takes_its_changes_and_new_rules_with_it(site, tmp_path):
    whole, files = everything(site), without(tmp_path, "sheet", publish=False)
    for words in ("moves two", "Skiffs", "A skiff", "If the heron", "Weir Errata", "sheet/"):
        assert holding(whole, words)
        assert holding(files, words) == []
    assert "weir/rules.jsonl" in holding(files, "A barge moves three hexes")


def test_a_held_edit_does_not_quote_a_withheld_sheet(tmp_path):
    documents = sites.documents()
    documents["sheet"].work.publish = False
    option = documents["sheet"].errata[2].model_copy(update={"record": "orphan/Basic-a"})
    documents["orphan"].errata[0] = option
    files = everything(sites.published(tmp_path, documents.values()))
    assert "works/rules/index.html" in holding(files, "Entry a.")
    assert holding(files, "moves two") == []


def test_withheld_scans_leave_no_picture_and_all_the_text(site, tmp_path):
    files = without(tmp_path, "rules", publish_scans=False)
    assert list(everything(site).values()).count(sites.picture()) == 3  # one is in the zip
    assert [name for name in files if name.endswith(".webp")] == holding(files, '.webp"') == []
    assert "works/rules/index.html" in holding(files, "A barge moves two")
