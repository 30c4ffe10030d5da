"""Errata find their targets and change them."""
