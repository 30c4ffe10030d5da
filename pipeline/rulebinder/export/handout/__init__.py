"""A rulebook to hand out. `compose` makes a model of it, which `pdf` and `word` write."""
