"""An editor's decisions: `fixes.toml`, and making, storing, undoing and applying them."""
