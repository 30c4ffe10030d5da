"""`fixes.toml`: its schema, its anchors, and what each decision does to a book."""
