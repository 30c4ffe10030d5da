"""The embedded engine's two networks: the line detector and the recogniser."""
