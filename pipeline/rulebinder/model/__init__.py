"""The data types that the stages pass to one another, and their ids."""
