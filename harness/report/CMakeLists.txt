find_package(Boost REQUIRED)

gridbench_add_library(gridbench_report)
target_link_libraries(gridbench_report
  PUBLIC gridbench_store
  PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json PkgConfig::xxhash)
