gridbench_add_library(gridbench_solvers)
target_link_libraries(gridbench_solvers PUBLIC gridbench_problems PRIVATE fmt::fmt TBB::tbb PkgConfig::hwy)
# Highway leaves out the target with vector popcount unless it is asked for.
target_compile_definitions(gridbench_solvers PRIVATE HWY_WANT_AVX3_DL)
