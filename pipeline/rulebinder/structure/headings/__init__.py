"""Finds unnumbered headings, and the titles of numbered rules."""
