"""Loopback stand-ins for Slack and the vendors, and the incidents they serve."""
