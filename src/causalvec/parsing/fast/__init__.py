"""spaCy's small pipelines, run from their own weights several times faster and with the same output."""
