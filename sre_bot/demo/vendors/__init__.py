"""Strict stand-ins that speak each vendor's wire format."""
