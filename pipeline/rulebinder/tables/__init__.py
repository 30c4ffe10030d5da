"""Grids of cells, and whether each can be trusted."""
