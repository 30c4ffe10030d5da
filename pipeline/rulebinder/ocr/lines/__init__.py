"""Finds the lines of text on a prepared page, and cuts each one out."""
