"""Finds the numbers that name a rule or a look-up paragraph throughout a book."""
