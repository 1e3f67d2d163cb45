# What `cmake --install` copies. The installed folder can be moved: nothing in it names the prefix or the source tree.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(programs gridbench)
if(GRIDBENCH_BUILD_MICROBENCHMARKS)
  list(APPEND programs gridbench-micro)
endif()
# Libraries outside the system's folders, such as a conda environment's, are then found without LD_LIBRARY_PATH.
set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
if(EXISTS ${PROJECT_BINARY_DIR}/packages/names AND NOT CMAKE_CROSSCOMPILING)
  # The scripts unpacked libraries here for a user without root. Those go along, since this folder may be removed.
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}/gridbench")
  install(TARGETS ${programs} RUNTIME_DEPENDENCY_SET unpacked)
  install(RUNTIME_DEPENDENCY_SET unpacked DESTINATION ${CMAKE_INSTALL_LIBDIR}/gridbench
    POST_INCLUDE_REGEXES "/packages/tree/" POST_EXCLUDE_REGEXES ".")
else()
  install(TARGETS ${programs})
endif()

install(
  TARGETS gridbench_library gridbench_harness gridbench_measure gridbench_generators gridbench_solvers gridbench_problems
          gridbench_base
  EXPORT gridbench-targets
  ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/gridbench
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/gridbench TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gridbench)
string(REGEX MATCH "^[0-9]+" fmt_VERSION_MAJOR "${fmt_VERSION}")
configure_file(cmake/gridbench-config.cmake.in package/gridbench-config.cmake @ONLY)
write_basic_package_version_file(package/gridbench-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT gridbench-targets NAMESPACE gridbench:: DESTINATION ${package_folder})
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder})
install(FILES cmake/warn_unless_optimised.cmake DESTINATION ${package_folder})

install(FILES packaging/completion.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME gridbench)
install(DIRECTORY datasets DESTINATION ${CMAKE_INSTALL_DATADIR}/gridbench)
install(DIRECTORY scripts/cluster DESTINATION ${CMAKE_INSTALL_DATADIR}/gridbench/scripts USE_SOURCE_PERMISSIONS)
install(PROGRAMS scripts/save-chart DESTINATION ${CMAKE_INSTALL_DATADIR}/gridbench/scripts)
install(FILES LICENSE NOTICES.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)  # Where Debian's users look for it.
install(FILES README.md TYPE DOC)
install(DIRECTORY results/reference DESTINATION ${CMAKE_INSTALL_DOCDIR}/results)
install(DIRECTORY docs examples TYPE DOC PATTERN build EXCLUDE)
