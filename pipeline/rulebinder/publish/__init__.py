"""The corpus becomes `site/`."""
