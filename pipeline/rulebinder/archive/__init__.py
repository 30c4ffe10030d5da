"""Folders, manifests, the cache, and the build that calls the stages in order."""
