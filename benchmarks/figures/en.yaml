# The seeds and the ablation of docs/figures.md. Each ablation changes one thing in the model before boosting.
warm_start: false  # as `compare` has it, so that both share one model; this corpus starts cold anyway
vembed: {epochs: 1}
experiments:
  again: {repeat: [1, 2]}
  papers: {preset: paper}
  no_non_causal: {model: anchored_initial, anchored: {non_causal_weight: 0}}
  no_reversed: {model: anchored_initial, anchored: {reversed_weight: 0}}
  no_tendency: {model: anchored_initial, anchored: {tendency_weight: 0.000001}}
  even_rules: {model: anchored_initial, anchored: {loose_rule_weight: 1}}
  paper_rules: {preset: paper, model: anchored_initial, phrases: {max_hops: 1, max_words: 4, drop_empty_words: true}}
  papers_initial: {preset: paper, model: max_matching}
  gpu_batch: {model: max_matching, matching: {batch_size: 1200}}
