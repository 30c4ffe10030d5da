"""Carrying out stored decisions on a draft or a document."""
