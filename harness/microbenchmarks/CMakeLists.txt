find_package(benchmark REQUIRED)

gridbench_add_library(gridbench_microbenchmarks moderate UNITS . EXCLUDE "^main\\.cpp$")
target_link_libraries(gridbench_microbenchmarks PUBLIC gridbench_harness PRIVATE benchmark::benchmark)

add_executable(gridbench-micro main.cpp)
gridbench_compile_at(full gridbench-micro)
target_link_libraries(gridbench-micro PRIVATE gridbench_microbenchmarks)
set_target_properties(gridbench-micro PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
