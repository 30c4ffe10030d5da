"""Chooses between the readings of each word, and flags the doubtful ones."""
