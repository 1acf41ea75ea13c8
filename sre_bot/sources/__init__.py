"""Read-only tables over vendors' APIs."""
