"""Seeds, pattern weights and scores, and the weighted merge (boosting paper, sections 3.2 and 3.3)."""
