"""Health, metrics and the alert webhook."""
