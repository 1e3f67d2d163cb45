cmake_minimum_required(VERSION 3.22)
project(gridbench VERSION 1.0.0 DESCRIPTION "Parallel benchmarking harness for grid solvers" LANGUAGES CXX)

option(GRIDBENCH_BUILD_TESTS "Build the tests (needs GoogleTest and RapidCheck)" OFF)
option(GRIDBENCH_BUILD_MICROBENCHMARKS "Build gridbench-micro (needs Google Benchmark)" ${PROJECT_IS_TOP_LEVEL})
option(GRIDBENCH_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)
option(GRIDBENCH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Timings mean little in any other build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(problems)
add_subdirectory(solvers)
add_subdirectory(generators)
add_subdirectory(harness)
if(GRIDBENCH_BUILD_MICROBENCHMARKS)
  add_subdirectory(harness/microbenchmarks)
endif()

if(GRIDBENCH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
