"""A strict stand-in for Slack: the Web API and Socket Mode, on loopback."""
