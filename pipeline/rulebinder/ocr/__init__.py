"""A page image becomes positioned words."""
