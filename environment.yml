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
  - nlohmann_json
  - tbb-devel
  - tomlplusplus
  - xxhash
  - yaml-cpp
  # For scripts/complete-conda-environment.
  - git
  - nodejs
  # For the tests.
  - gtest
  - rapidcheck
  - python
