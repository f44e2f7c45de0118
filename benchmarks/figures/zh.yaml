# The seeds and the choice of anchors in docs/figures.md.
language: zh
experiments:
  again: {repeat: [1, 2]}
  corpus_anchors: {anchored: {anchors: corpus}}
