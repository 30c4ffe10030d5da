"""The title over a chart and the notes under it."""
