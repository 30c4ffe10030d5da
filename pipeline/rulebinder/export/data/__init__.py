"""The datasets of `corpus/`, and the files that describe them."""
