"""Text that has lost its line breaks."""
