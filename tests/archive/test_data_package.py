import json
from importlib.resources import files

import frictionless
import jsonschema
from archives import canal_archive, write


def test_the_descriptor_meets_the_profile_that_it_declares(tmp_path):
    archive = canal_archive(tmp_path)
    archive.add(write(tmp_path, "battle-report.txt", "1.1 Weirs. No barge may pass a weir."))
    write(archive.path, "rulebinder.toml", 'url = "https://example.org/rules/"')
    archive.build(site=False)
    path = archive.path / "corpus/datapackage.json"
    package = json.loads(path.read_bytes())
    declared = package["$schema"].removeprefix("https://datapackage.org/")
    profile = jsonschema.Draft7Validator(json.loads((files("dplib") / declared).read_bytes()))
    assert [error.message for error in profile.iter_errors(package)] == []
    assert frictionless.validate(path).flatten(["note"]) == []
    package["resources"][0]["type"] = "json"
    assert not profile.is_valid(package)
