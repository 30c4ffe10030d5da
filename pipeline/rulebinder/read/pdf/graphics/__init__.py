"""The rules, fills and pictures of a page."""
