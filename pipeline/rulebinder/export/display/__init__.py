"""Records made ready to show, for the site, the terminal and the hand-out alike."""
