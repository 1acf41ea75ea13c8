"""Log patterns and series statistics."""
