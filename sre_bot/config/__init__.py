"""Settings from the environment and sre-bot.yaml."""
