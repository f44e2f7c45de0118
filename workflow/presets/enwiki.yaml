# The newest export of English Wikipedia, and the public labelled sets.
language: en
wikipedia:
  wiki: enwiki
documents:
  shard_megabytes: 32
evaluation:
  sets: [semeval, copa, ecare, wikiwhy]
