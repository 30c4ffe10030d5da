"""Documents become `corpus/`."""
