gridbench_add_library(gridbench_problems moderate UNITS .)
# With a definition of its own, this vector file stays out of the unit.
set_source_files_properties(vector_passes.cpp PROPERTIES COMPILE_DEFINITIONS HWY_DISABLED_TARGETS=HWY_SSSE3)
target_link_libraries(gridbench_problems PUBLIC gridbench_base)
