"""Sources that are described in YAML."""
