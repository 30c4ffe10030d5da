"""Marks that both engines miss or misread, which are told by their shape."""
