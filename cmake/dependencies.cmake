# What the libraries are linked with. gridbench-config.cmake.in finds the same for users of an installed gridbench.
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)

# Headers only. Link them as $<BUILD_INTERFACE:...>, so that users of an installed gridbench do without them.
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW)  # Where CMake no longer looks for Boost itself, Boost's own package is used.
endif()
find_package(Boost REQUIRED)
