"""The page and the few lines that tell what a run made."""
