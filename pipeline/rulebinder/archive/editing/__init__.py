"""The part of editing that runs the pipeline: the queue, and the effect of a decision."""
