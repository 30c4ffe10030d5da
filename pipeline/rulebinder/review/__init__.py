"""Proofreading: the queue, an editor's decisions, the local page, and the proof of a build."""
