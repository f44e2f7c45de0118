"""Documents to dependency parses, by spaCy or LTP, behind one schema."""
