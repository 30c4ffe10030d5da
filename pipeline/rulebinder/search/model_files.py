"""Finding the model that reads meaning: in a folder that the user names, or on its hub."""

import os
import time
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from rulebinder.model.errors import SourceError
from rulebinder.model.ids import digest

REPOSITORY, REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
VARIABLE = "RULEBINDER_MODEL"

_TOKENIZER = "tokenizer.json"
_NETWORKS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
# Seconds to wait for each file. The small one comes first, and shows whether the hub answers.
_PATIENCE = {_TOKENIZER: 10.0, _NETWORKS[0]: 120.0}
_SECONDS_BETWEEN_TRIES = 3600  # so that a machine with no network does not wait at every command


class ModelFiles(NamedTuple):
    tokenizer: Path
    network: Path

    @property
    def stamp(self) -> str:
        """Changes when the model does."""
        return digest(*((p.resolve(), p.stat().st_size, p.stat().st_mtime_ns) for p in self))


class NoModelError(SourceError):
    def __init__(self, subject: object, cause: str) -> None:
        remedy = f"Search goes by words alone. Set {VARIABLE} to a model's folder, or to none."
        super().__init__(str(subject), cause, remedy)


def cache_folder() -> Path:
    """The cache that all of a user's archives share."""
    from platformdirs import user_cache_path

    return user_cache_path("rulebinder", appauthor=False)


def find_model() -> ModelFiles | None:
    """None if the user wants no model. Raises `NoModelError` if it is wanted and not to be had."""
    named = os.environ.get(VARIABLE)
    if named and named.lower() == "none":
        return None
    return _in_folder(Path(named).expanduser()) if named else _from_hub()


def _in_folder(folder: Path) -> ModelFiles:
    with suppress(OSError):
        networks = [folder / name for name in _NETWORKS if (folder / name).is_file()]
        if networks and (folder / _TOKENIZER).is_file():
            return ModelFiles(folder / _TOKENIZER, networks[0])
    raise NoModelError(folder, f"{_TOKENIZER} and {_NETWORKS[0]} are not both in this folder")


def _from_hub() -> ModelFiles:
    folder = cache_folder() / "models" / REVISION
    with suppress(NoModelError):
        return _in_folder(folder)
    failure = cache_folder() / "last-failed-download"
    with suppress(OSError):
        if 0 <= time.time() - failure.stat().st_mtime < _SECONDS_BETWEEN_TRIES:
            raise NoModelError(REPOSITORY, "the model's download failed within the last hour")
    try:
        for name, seconds in _PATIENCE.items():
            _download(name, folder).result(seconds)
    except Exception as error:  # the hub's client passes on those of its own libraries
        with suppress(OSError):
            failure.parent.mkdir(parents=True, exist_ok=True)
            failure.touch()
        cause = f"the model could not be downloaded ({type(error).__name__})"
        raise NoModelError(REPOSITORY, cause) from error
    return _in_folder(folder)


def _download(name: str, folder: Path) -> Future[object]:
    """Downloads in a thread that can be abandoned, as the client's retries have no time limit."""
    from huggingface_hub import hf_hub_download

    future = Future[object]()

    def fetch() -> None:
        try:
            future.set_result(
                hf_hub_download(REPOSITORY, name, revision=REVISION, local_dir=folder, token=False)
            )
        except Exception as error:
            future.set_exception(error)

    Thread(target=fetch, daemon=True).start()
    return future
