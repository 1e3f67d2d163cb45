# The clock is read here, so this is optimised further than the rest of the harness. With sanitizers, that would take far
# longer than it saves in the tests.
if(GRIDBENCH_SANITIZE)
  gridbench_add_library(gridbench_measure light UNITS .)
else()
  gridbench_add_library(gridbench_measure moderate UNITS "^([^/]+/)?")  # By folder, so that an edit compiles little.
endif()
target_link_libraries(gridbench_measure PRIVATE gridbench_harness)
