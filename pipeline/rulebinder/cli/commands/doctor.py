from rulebinder.cli.terminal import emit


def command() -> None:
    """Say which OCR engines, languages and converters are present."""
    from rulebinder.archive.doctor import diagnose

    emit("\n".join(f"{part}: {state}" for part, state in diagnose()))
