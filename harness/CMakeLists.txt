# Nothing here is timed. The units are all that handles JSON and results, the command line with its large parser, and the rest.
gridbench_add_library(gridbench_harness light UNITS "^store/|^analysis/|^report/|^testset/package|^testset/input_d" "^cli/" .
  EXCLUDE "^(measure/|microbenchmarks/|main.cpp)")
add_subdirectory(measure)
add_subdirectory(report)
target_link_libraries(gridbench_harness PUBLIC gridbench_measure gridbench_solvers gridbench_generators)
set_target_properties(gridbench_harness PROPERTIES LINK_INTERFACE_MULTIPLICITY 3)  # It and measure/ call each other.
target_compile_definitions(gridbench_harness PRIVATE
  "GRIDBENCH_VERSION=\"${PROJECT_VERSION}\""
  "GRIDBENCH_BUILD_TYPE=\"$<IF:$<CONFIG:>,Release,$<CONFIG>>$<$<BOOL:${GRIDBENCH_SANITIZE}>: with sanitizers>\""
  "GRIDBENCH_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")

# The suites are compiled in, so that they run by name wherever the program is.
file(GLOB suites CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/datasets/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${suites})
set(bundled_suites "")
foreach(suite IN LISTS suites)
  get_filename_component(name ${suite} NAME_WE)
  file(READ ${suite} text)
  string(APPEND bundled_suites "      {\"${name}\", R\"suite(${text})suite\"},\n")
endforeach()
configure_file(source/bundled_suites.cpp.in bundled_suites.cpp @ONLY)
target_sources(gridbench_harness PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/bundled_suites.cpp)

add_executable(gridbench main.cpp)
gridbench_compile_at(full gridbench)
target_link_libraries(gridbench PRIVATE gridbench_harness)
set_target_properties(gridbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
