"""Wargame rulebooks, scans and errata as linked records, datasets and a site."""
