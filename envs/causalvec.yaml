# For --sdm conda. The versions are those of requirements.txt, less Snakemake, which jobs do not need.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - duckdb==2.0.1
      - filelock==4.7.0
      - gensim==4.4.0
      - markdown-it-py==4.4.0
      - numba==0.68.1
      - numpy==2.4.6
      - opencc==1.4.2
      - pandas==3.1.2
      - py-rattler==0.30.0
      - pyarrow==27.0.0
      - pyyaml==6.0.5
      - requests==2.34.2
      - scikit-learn==1.9.1
      - scipy==1.17.1
      - spacy==3.8.21
      - spacy-pkuseg==1.0.2
      - torch==2.13.0
      - tqdm==4.70.2
      - urllib3==2.8.1
