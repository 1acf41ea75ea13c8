"""The brief: what can be known from an alert without a model."""
