"""Where the charts of a page are."""
