"""Downloads: corpora, language models and environments."""
