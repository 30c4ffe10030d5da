"""Changes to the blocks before any heading or number is sought."""
