"""The corpus becomes `site/`."""

from rulebinder.publish.site import publish

__all__ = ["publish"]
