"""Making decisions from what a person asks for."""
