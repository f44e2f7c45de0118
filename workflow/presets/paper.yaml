# The papers' method, with only the repairs that it needs to work: thresholds that follow the corpus's size,
# balanced classes in Eq. 5, and Adagrad. docs/method.md gives the reasons.
model: boosted_max_matching
warm_start: false
extraction:
  strong_rules: paper
vocabulary:
  compounds: false
phrases:
  max_hops: 3
  max_words: 12
  drop_empty_words: false
patterns:
  scoring: affinity
  include_inhibitory: true
