"""A run's context, journal and outcome, and the answers that need no model."""
