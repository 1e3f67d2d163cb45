# `cpack` in the build folder makes gridbench_VERSION_ARCHITECTURE.deb, for the release of Debian that it runs on.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gridbench authors")
set(CPACK_PACKAGE_DESCRIPTION "Generates grids, solves them with many solvers in parallel, checks every answer and
times it. Includes the C++ library for timing your own solvers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)

# dpkg-shlibdeps adds what the programs need. These are what find_package(gridbench) needs.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libcsv-dev, libfmt-dev, libhwy-dev, libicu-dev, libtbb-dev, libtomlplusplus-dev, libxxhash-dev, libyaml-cpp-dev, libzip-dev, pkg-config")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "bash-completion, cmake, g++, make, python3-cloudpickle, python3-numpy, python3-pandas, python3-tqdm")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_python.cmake)

include(CPack)
