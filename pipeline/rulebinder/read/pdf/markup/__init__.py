"""Comments and strike-outs."""
