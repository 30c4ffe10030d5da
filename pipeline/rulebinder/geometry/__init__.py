"""A page measured in points: its phrases, rules and fills."""
