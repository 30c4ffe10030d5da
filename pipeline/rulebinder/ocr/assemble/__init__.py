"""Turns the lines that were read into the model's words, shades and pictures."""
