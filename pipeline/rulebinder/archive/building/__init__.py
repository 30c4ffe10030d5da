"""Making `corpus/`, `site/` and hand-outs, and verifying them."""
