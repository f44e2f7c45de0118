"""Parses to strong pairs and verb-mediated triples."""
