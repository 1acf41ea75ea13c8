"""Replays past and made-up incidents through the real investigation, and scores the answers."""
