# For training on an NVIDIA GPU. On Linux this build of torch brings its CUDA libraries, so a node needs only the driver.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - numpy==2.4.6
      - pandas==3.1.2
      - pyarrow==27.0.0
      - torch==2.13.0
