# The newest export of Simple English Wikipedia, and the public labelled sets.
language: en
wikipedia:
  wiki: simplewiki
evaluation:
  sets: [semeval, copa, ecare, wikiwhy]
