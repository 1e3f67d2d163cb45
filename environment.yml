# All that conda-forge has of what gridbench needs. docs/install.md has the steps:
#   micromamba create -f environment.yml && micromamba activate gridbench
#   scripts/complete-conda-environment && scripts/quickstart
name: gridbench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.22
  - make
  - ninja
  - pkg-config
  - benchmark
  - cli11
  - fmt
  - icu
  - libboost-headers
  - libhwy
  - libzip
  - nlohmann_json
  - tbb-devel
  - tomlplusplus
  - xxhash
  - yaml-cpp
  # For the Python package: to use it, and to build it.
  - python >=3.10
  - cloudpickle
  - numpy
  - pandas
  - tqdm
  - patchelf
  - pip
  - pybind11
  - scikit-build-core >=1.1
  # For scripts/complete-conda-environment.
  - git
  - nodejs
  # For the tests.
  - gtest
  - rapidcheck
