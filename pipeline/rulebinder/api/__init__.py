"""The public API. Callers import its names from `rulebinder` itself."""
