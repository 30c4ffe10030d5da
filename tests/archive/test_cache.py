from rulebinder.archive.cache import Cache
from rulebinder.model.place import Place


def test_model_values_come_back(tmp_path):
    Cache(tmp_path).put("shelf", "key", [Place("a.pdf", 1)])
    assert Cache(tmp_path).get("shelf", "key") == [Place("a.pdf", 1)]
    assert Cache(tmp_path).get("shelf", "other key") is None


def test_an_entry_that_would_call_a_function_is_not_loaded(tmp_path):
    class Calls:
        def __reduce__(self):
            return open, (str(tmp_path / "made"), "w")

    Cache(tmp_path).put("shelf", "key", Calls())
    assert Cache(tmp_path).get("shelf", "key") is None
    assert not (tmp_path / "made").exists()
