"""Reasons to doubt the reading of a chart."""
