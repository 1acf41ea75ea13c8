"""Reading alerts from any sender, and grouping them into incidents."""
