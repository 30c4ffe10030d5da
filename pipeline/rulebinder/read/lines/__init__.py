"""Turns lines into blocks. It serves plain text, and whatever markup leaves open in any format."""
