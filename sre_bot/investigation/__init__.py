"""The investigation loop, from an accepted message to a checked answer."""
