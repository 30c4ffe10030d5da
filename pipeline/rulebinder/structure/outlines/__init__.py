"""Finds chapters, outlines and lists, whose markers restart under each parent."""
