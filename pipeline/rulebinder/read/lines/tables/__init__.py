"""Tables that are typed as lines of text."""
