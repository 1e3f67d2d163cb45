# What the libraries are linked with. gridbench-config.cmake.in finds the same for users of an installed gridbench.
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)

# Headers only. Link them as $<BUILD_INTERFACE:...>, so that users of an installed gridbench do without them.
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
# CMake 4 has no module for Boost, and conda-forge's Boost headers come with no package file.
find_path(BOOST_MATH_INCLUDE_DIR boost/math/distributions/students_t.hpp REQUIRED)

# All of the project's code gets all of them, so that a file can move to any folder.
set(gridbench_dependencies fmt::fmt PkgConfig::icu TBB::tbb tomlplusplus::tomlplusplus PkgConfig::hwy PkgConfig::xxhash
  PkgConfig::yaml PkgConfig::zip $<BUILD_INTERFACE:${CSV_LIBRARY}> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  $<BUILD_INTERFACE:CLI11::CLI11>)
set(gridbench_dependency_folders ${CSV_INCLUDE_DIR} ${STB_INCLUDE_DIR} ${BOOST_MATH_INCLUDE_DIR})
