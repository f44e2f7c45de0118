"""Evaluation. Labelled sets measure; nothing trains on them but the reranker, within its folds."""
