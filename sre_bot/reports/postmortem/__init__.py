"""A blameless postmortem, drafted with no model from what is stored and what people said."""
