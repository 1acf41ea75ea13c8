"""A self-hosted, read-only AI SRE for Slack."""
