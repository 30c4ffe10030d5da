"""Nests the openers, and fills each record with the blocks under it."""
