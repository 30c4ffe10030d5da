import pytest

from rulebinder.text.language import evident_language, likeliest_language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Each unit may move to the river", "eng"),
        ("Die Einheit wird nicht bewegt", "deu"),
        ("Une unité ne peut pas bouger", "fra"),
    ],
)
def test_the_commonest_words_give_the_language(text, language):
    assert likeliest_language(text.split()) == evident_language(text.split(), 0.2) == language


def test_words_of_no_language_give_none():
    assert evident_language(["Hdfk", "xqlw", "pdb", "pryh"], 0.2) is None
