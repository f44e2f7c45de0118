# The newest export of Chinese Wikipedia, and the public labelled sets.
language: zh
wikipedia:
  wiki: zhwiki
documents:
  shard_megabytes: 16
evaluation:
  sets: [xcopa]
