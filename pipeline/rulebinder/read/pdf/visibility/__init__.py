"""Text that a file holds but its page does not show."""
