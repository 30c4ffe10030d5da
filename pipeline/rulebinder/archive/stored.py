"""Only two tests import this. Delete it when they import `read.toml_files`."""

from rulebinder.read.toml_files import parse

__all__ = ["parse"]
