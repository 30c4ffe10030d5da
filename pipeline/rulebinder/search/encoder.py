"""The model, which turns a text into a vector: texts that mean alike point the same way."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer, Truncation

from rulebinder.model.ids import digest
from rulebinder.search.model_files import ModelFiles, NoModelError
from rulebinder.search.vectors import Vectors, normalised

_MOST_TOKENS = 256  # the longest text that the model was trained on
_FATAL_ONLY = 4  # onnxruntime's log level: its errors are raised as well


class Encoder:
    def __init__(self, files: ModelFiles) -> None:
        # Vectors that are kept depend on the model, and on how this file runs it.
        self.stamp = digest(files.stamp, Path(__file__).read_bytes())
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # texts are short, so they run side by side instead
        options.log_severity_level = _FATAL_ONLY
        try:
            self._tokenizer = Tokenizer.from_file(str(files.tokenizer)).compile()
            self._session = onnxruntime.InferenceSession(
                str(files.network), options, providers=["CPUExecutionProvider"]
            )
            self._inputs = [given.name for given in self._session.get_inputs()]
            self.size = len(self.encode("trial"))
        except Exception as error:  # neither library has a base class for its errors
            cause = "the model is damaged, or is no sentence encoder"
            raise NoModelError(files.network, cause) from error

    def encode(self, text: str) -> Vectors:
        """One text at a time: in a quantised model, the others in a batch would change it."""
        vector: Vectors = self._run([self._tokens(text)])[0]
        return vector

    def encode_words(self, words: list[str]) -> Vectors:
        """Words of the model's own vocabulary, which are all of one length in tokens."""
        return self._run([self._tokens(word) for word in words])

    def vocabulary(self) -> list[str]:
        """The model's tokens, the commonest first."""
        ids = self._tokenizer.get_vocab()
        return sorted(ids, key=ids.__getitem__)

    def knows(self, word: str) -> bool:
        return any(self._tokenizer.token_to_id(form) for form in (word, word.removesuffix("s")))

    def _tokens(self, text: str) -> list[int]:
        text = text.encode(errors="replace").decode()  # a shell can pass half a character
        return self._tokenizer.encode(text, padding=None, truncation=Truncation(_MOST_TOKENS)).ids

    def _run(self, tokens: list[list[int]]) -> Vectors:
        ids = np.array(tokens, np.int64)
        feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        states = self._session.run(None, {name: feed[name] for name in self._inputs})[0]
        return normalised(states.mean(axis=1))


@lru_cache(maxsize=1)
def load_encoder(files: ModelFiles, _stamp: str) -> Encoder:
    return Encoder(files)
