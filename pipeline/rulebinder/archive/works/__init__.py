"""The works in `raw/`: adding, describing and removing them, and finding their sources."""
