# pyltp has wheels up to Python 3.10 only, so it runs apart from the workflow.
channels:
  - conda-forge
dependencies:
  - python=3.10
  - pip
  - pip:
      - pyltp==0.4.0
