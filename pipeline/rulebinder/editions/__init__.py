"""Two editions of a book: which rule became which, what changed, and what the publisher says."""
