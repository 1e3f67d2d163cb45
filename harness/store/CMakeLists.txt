gridbench_add_library(gridbench_store)
target_link_libraries(gridbench_store
  PUBLIC gridbench_problems
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::xxhash ${CSV_LIBRARY})
