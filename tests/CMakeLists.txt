find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# One program, NAME_tests, from the files in the folder NAME.
function(gridbench_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_tests ${sources})
  gridbench_configure(${name}_tests)
  target_compile_options(${name}_tests PRIVATE -O1)  # Compiles in half the time; the libraries keep their level.
  target_compile_definitions(${name}_tests PRIVATE GRIDBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_tests PRIVATE ${ARGN} fmt::fmt TBB::tbb rapidcheck GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name}_tests)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

gridbench_add_tests(problems gridbench_problems)
gridbench_add_tests(generators gridbench_generators)
gridbench_add_tests(maze gridbench_solvers gridbench_generators)
gridbench_add_tests(escape gridbench_solvers gridbench_generators)
