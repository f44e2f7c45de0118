"""Statements as word ids: the vocabulary, encoding and inversion."""
