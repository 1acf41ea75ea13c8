"""The sre-bot command. It wires the parts together and imports them lazily."""
