"""Trained models: their folder format, and asking them questions. Imports only numpy."""
