"""The words of a page's text layer."""
