"""A record's words and their marks as HTML."""
