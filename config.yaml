# Every setting, with its default. Change them with --set KEY.PATH=VALUE, or in a file given with --configfile.

language: en  # en or zh
corpus: []  # files, folders, globs or URLs; with none, a small sample of English Wikipedia
ready_pairs: []  # files of strong pairs that you already have: cause and effect columns, or cause----effect lines
results: results  # the folder to write to
cache: ~/.cache/causalvec  # downloads and environments, shared between runs

wikipedia:
  wiki: null  # such as enwiki; its export joins the corpus
  date: null  # such as 2026-12-01; null takes the newest export, and keeps to it
  mirror: https://dumps.wikimedia.org  # a site with Wikimedia's layout

documents:
  encoding: utf-8  # of every text file
  id_column: null  # in tables; null looks for the usual names
  text_column: null  # likewise
  max_documents: null  # stop after this many, for a pilot run
  shard_megabytes: 8  # the most text in a shard, and so in a parsing job

parser: spacy  # spacy, or pyltp for Chinese
parser_model: null  # a spaCy model's name or folder, or a folder of LTP 3.4 models; null is the language's small model

extraction:
  strong_rules: wide  # wide, or only those of the paper
  terms: []  # words and phrases that must get vectors, such as [brake failure, XR-7]

vocabulary:
  compounds: true  # frequent compounds get vectors of their own
  compound_count: 3  # how many strong pairs make a compound frequent
  max_words: 1000000  # the most frequent are kept

phrases:
  max_hops: 1  # how far from its head a phrase reaches in the parse tree, up to 3
  max_words: 4  # the nearest are kept, up to 12
  drop_empty_words: true  # leave out words such as "also" and "other"

model: anchored  # docs/method.md lists the models
warm_start: auto  # start the anchored model from the bundled one; auto does so below 20,000 strong pairs
seed: 0  # for every random choice in training
device: auto  # auto, cpu or cuda
training_threads: 1  # a setting, so that results do not depend on --cores

anchored:
  anchors: null  # a spaCy model with vectors, or corpus to train them; null is the language's default
  dimensions: 32  # of each word's cause and effect vector
  hidden: 256  # width of the map from anchors to vectors
  epochs: auto  # passes over the pairs; auto is 4, more for a small corpus and fewer for a very large one
  learning_rate: 0.003  # of AdamW, falling to zero
  dropout: 0.2  # share of an anchor's numbers hidden at each step
  loose_rule_weight: 0.3  # of pairs from rules that often link things other than events, such as "because"
  non_causal_weight: 0.8  # of triples that state no cause, as negatives
  reversed_weight: 0.5  # of reversed pairs, as negatives
  tendency_weight: 0.7  # in a score, of each word's own tendency to be a cause or an effect

matching:  # the papers' models
  dimensions: 200  # of each vector
  epochs: 10  # passes over the pairs
  batch_size: auto  # positive pairs in a step; auto is 256, and up to 4096 on a GPU
  negatives: 10  # for each positive pair
  optimiser: adagrad  # adagrad, or sgd as in the papers
  learning_rate: 0.05  # the papers use 0.005 with sgd
  min_count: 2  # rarer words get no vector
  focal_alpha: 0.8  # α of the focal loss
  focal_gamma: 2  # γ of the focal loss

vembed:  # skip-gram vectors, for the vembed model and for anchors: corpus
  dimensions: 200  # of each vector
  window: 5  # words on each side
  epochs: 2  # passes over the corpus
  min_count: 5  # rarer words get no vector

seeds:
  min_count: auto  # λ1: how many strong pairs a seed must dominate; auto follows the corpus's size
  min_score: 0.55  # λ2: the least probability of a seed

pattern_counts:
  min_count: auto  # rarer patterns are not scored; auto follows the corpus's size

pattern_weights:
  balance_classes: true  # seeds weigh as much in Eq. 5 as all other word pairs
  penalty: 0.0001  # λ of Eq. 5
  min_pair_count: 2  # rarer word pairs stay out of Eq. 5
  max_rows: 2000000  # other word pairs are sampled down to this many

patterns:
  scoring: auto  # affinity (Eq. 6-7), or model to blend in the initial model's view; auto is model for the anchored one
  min_score: auto  # patterns that reach it add their triples; auto is 0.55 by affinity and 0.5 by model
  include_inhibitory: false  # count verbs such as prevent and reduce as causal

evaluation:
  sets: []  # public sets to download: semeval, copa, ecare, wikiwhy, xcopa
  folder: null  # a folder that holds public sets already; all that it holds are used
  pairs: []  # your own tables of cause, effect and label (1 or 0)
  mirror: https://raw.githubusercontent.com  # where the public sets are

report:
  sentences: true  # false leaves the corpus's sentences and document ids out of report.html

experiments: {}  # name: settings to change; docs/settings.md has an example
