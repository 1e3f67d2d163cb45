find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

gridbench_precompile_for(tests <filesystem> <map> <set> <fmt/format.h> <gtest/gtest.h>)
target_link_libraries(gridbench_headers_tests PRIVATE rapidcheck GTest::gtest_main)

# Each folder NAME that holds a *_test.cpp gives one program, NAME_tests. These do not wait for the harness to be built:
set(below_the_harness base context problems generators maze octile terrain indexed escape)
file(GLOB names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM names REPLACE "/.*" "")
list(REMOVE_DUPLICATES names)
if(NOT GRIDBENCH_BUILD_MICROBENCHMARKS)
  list(REMOVE_ITEM names microbenchmarks)
endif()
foreach(name IN LISTS names)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name}_tests ${sources})
  if(GRIDBENCH_SANITIZE AND NOT name IN_LIST below_the_harness)
    gridbench_compile_at(light ${name}_tests)  # As what they test.
  else()
    gridbench_compile_at(tests ${name}_tests)
  endif()
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  target_compile_definitions(${name}_tests PRIVATE GRIDBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(name IN_LIST below_the_harness)
    set(tested gridbench_solvers gridbench_generators)
  elseif(name STREQUAL microbenchmarks)
    set(tested gridbench_microbenchmarks)
  else()
    set(tested gridbench_harness)
  endif()
  target_link_libraries(${name}_tests PRIVATE ${tested} rapidcheck GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name}_tests)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endforeach()

# The command line as a black box, with the programs that those tests set against it.
add_executable(gridbench-planted planted/planted.cpp)
target_link_libraries(gridbench-planted PRIVATE gridbench_harness)
gridbench_compile_at(moderate gridbench-planted)
# It sees the public headers alone, as a user's program does.
add_executable(stored-program stored/format-1/program.cpp)
target_link_libraries(stored-program PRIVATE gridbench::gridbench)
add_executable(route-solution solutions/route.cpp)
target_compile_features(route-solution PRIVATE cxx_std_20)

if(NOT GRIDBENCH_PYTHON)
  message(FATAL_ERROR "The tests need python3.")
endif()
# One test for each test_*.py in the folder, with the properties that follow.
function(add_python_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "")  # Unlike ARGN, this keeps a value with a semicolon whole.
  file(GLOB scripts CONFIGURE_DEPENDS ${folder}/test_*.py)
  foreach(script IN LISTS scripts)
    get_filename_component(module ${script} NAME_WE)
    string(REGEX REPLACE "^test_(.*)" "${folder}_\\1" name ${module})
    add_test(NAME ${name} COMMAND ${GRIDBENCH_PYTHON} -B -m unittest -v ${module}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    set_tests_properties(${name} PROPERTIES ${given_UNPARSED_ARGUMENTS})
  endforeach()
endfunction()
add_python_tests(cli
  ENVIRONMENT "GRIDBENCH=$<TARGET_FILE:gridbench>;GRIDBENCH_SANITIZED=$<BOOL:${GRIDBENCH_SANITIZE}>"
  SKIP_REGULAR_EXPRESSION "Ran 0 tests[^\n]*\n+OK \\(skipped")
if(TARGET gridbench-python)
  add_python_tests(python ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endif()
# The longest start first, so that no core is left idle at the end.
set_tests_properties(cli_exact_solvers cli_test_sets cli_stress escape PROPERTIES COST 100)

# The programs behind two figures of docs/performance.md.
foreach(trial compare-trial predictor-trial)
  add_executable(gridbench-${trial} ${PROJECT_SOURCE_DIR}/scripts/${trial}.cpp)
  gridbench_compile_at(moderate gridbench-${trial})
  target_link_libraries(gridbench-${trial} PRIVATE gridbench_harness)
  set_target_properties(gridbench-${trial} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} EXCLUDE_FROM_ALL ${GRIDBENCH_SANITIZE})
endforeach()

# The programs of scripts/ab-trial, which are built as a user's would be, and only on request.
foreach(trial gridbench-ab-trial gridbench-ab-trial-moved)
  add_executable(${trial} EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/scripts/ab-trial.cpp)
  target_link_libraries(${trial} PRIVATE gridbench::gridbench)
  set_target_properties(${trial} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
target_compile_definitions(gridbench-ab-trial-moved PRIVATE AB_TRIAL_MOVED)
