"""Reads the lines with the embedded engine, and some of their words with Tesseract."""
