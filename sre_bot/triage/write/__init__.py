"""Puts findings and explanations into words."""
