import rulebinder
from rulebinder.cli.terminal import emit


def command() -> None:
    """Try the OCR engine, and say which languages and converters are present."""
    for part, state in rulebinder.doctor():
        emit(f"{part}: {state}")
