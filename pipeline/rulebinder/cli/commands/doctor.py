from rulebinder.cli.terminal import emit


def command() -> None:
    """Try the OCR engine, and say which languages and converters are present."""
    from rulebinder.archive.doctor import diagnose

    for part, state in diagnose():
        emit(f"{part}: {state}")
