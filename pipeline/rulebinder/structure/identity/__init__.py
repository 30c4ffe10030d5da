"""Finds what a work is: its title, kind, date, edition and makers."""
