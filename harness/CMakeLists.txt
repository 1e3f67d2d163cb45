add_subdirectory(store)
add_subdirectory(analysis)
add_subdirectory(report)
add_subdirectory(cli)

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

# What runs once a command, or once a child process, is not worth the time that optimising it fully takes.
set(once_only "^(ab/|commands/(ab|compare|hunt|import|list|merge|report|run|show|stress|tests).cpp|testset/|source/suite.cpp|source/problem_choice.cpp|catalog.cpp)")
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER command_sources INCLUDE REGEX ${once_only})
add_library(gridbench_commands OBJECT ${command_sources})
gridbench_configure(gridbench_commands)
gridbench_embed_text(gridbench_commands testset/validate_format.py)
gridbench_optimise_lightly(gridbench_commands)
set_target_properties(gridbench_commands PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(gridbench_commands
  PRIVATE gridbench_report fmt::fmt TBB::tbb tomlplusplus::tomlplusplus PkgConfig::xxhash nlohmann_json::nlohmann_json)

gridbench_add_library(gridbench_harness
  EXCLUDE "${once_only}|^(cli/|store/|analysis/|report/|microbenchmarks/|main.cpp)")
gridbench_optimise_moderately(gridbench_harness)
if(GRIDBENCH_SANITIZE)
  # Optimising these with sanitizers takes far longer than it saves in the tests.
  target_compile_options(gridbench_harness PRIVATE -O0)
  target_compile_options(gridbench_store PRIVATE -O0)
  # The linker keeps the first copy of an inline function. Objects come before libraries, so these optimised ones win.
  foreach(optimised gridbench_base gridbench_problems gridbench_generators)
    target_link_libraries(gridbench_harness INTERFACE $<BUILD_INTERFACE:$<TARGET_OBJECTS:${optimised}>>)
  endforeach()
endif()
target_sources(gridbench_harness PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR}/bundled_suites.cpp $<TARGET_OBJECTS:gridbench_commands> $<TARGET_OBJECTS:gridbench_cli>)
target_link_libraries(gridbench_harness
  PUBLIC gridbench_solvers gridbench_generators gridbench_report
  PRIVATE fmt::fmt Iconv::Iconv TBB::tbb tomlplusplus::tomlplusplus PkgConfig::xxhash
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set(build_type "$<IF:$<CONFIG:>,Release,$<CONFIG>>$<$<BOOL:${GRIDBENCH_SANITIZE}>: with sanitizers>")
set_source_files_properties(identity.cpp PROPERTIES COMPILE_DEFINITIONS
  "GRIDBENCH_VERSION=\"${PROJECT_VERSION}\";GRIDBENCH_BUILD_TYPE=\"${build_type}\";GRIDBENCH_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")

add_executable(gridbench main.cpp)
gridbench_configure(gridbench)
target_link_libraries(gridbench PRIVATE gridbench_harness)
set_target_properties(gridbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
