"""Checks what a model wrote against the evidence that it cites."""
