gridbench_add_library(gridbench_system)
target_link_libraries(gridbench_system
  PUBLIC gridbench_problems
  PRIVATE fmt::fmt TBB::tbb $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
