"""Learn what causes what from raw text."""
