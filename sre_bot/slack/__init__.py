"""The Slack app: listeners, catch-up, the thread writer and buttons."""
