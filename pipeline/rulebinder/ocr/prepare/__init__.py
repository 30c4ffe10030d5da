"""Loads a page's pixels, and makes them upright, level and clean."""
