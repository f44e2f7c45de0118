"""The sentences behind a model's links."""
