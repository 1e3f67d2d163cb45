# The target gridbench-python, which puts the package in python/ under the build folder.
if(NOT Python_EXECUTABLE AND GRIDBENCH_PYTHON)
  set(Python_EXECUTABLE ${GRIDBENCH_PYTHON})
endif()
set(PYBIND11_NOPYTHON ON)  # Only its headers are used.
find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 QUIET CONFIG)
if(NOT Python_FOUND OR NOT pybind11_FOUND)
  set(lack "The Python package needs pybind11, and Python 3.10 or later with its headers")
  if(SKBUILD)
    message(FATAL_ERROR "${lack}.")
  endif()
  message(WARNING "${lack}, so it is left out. -DGRIDBENCH_BUILD_PYTHON=OFF leaves it out without this warning.")
  return()
endif()

# A library first, so that private_copies.cmake keeps its templates from the solvers.
gridbench_add_library(gridbench_python light)
target_link_libraries(gridbench_python PRIVATE gridbench_harness Python::Module pybind11::pybind11_headers)
set_target_properties(gridbench_python PROPERTIES CXX_VISIBILITY_PRESET hidden)

set(package ${PROJECT_BINARY_DIR}/python/gridbench)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
file(CONFIGURE OUTPUT exports CONTENT "{ global: PyInit__core; local: *; };")
Python_add_library(gridbench-python MODULE WITH_SOABI ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(gridbench-python PRIVATE gridbench_python)
target_link_options(gridbench-python PRIVATE LINKER:--undefined=PyInit__core
  LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports)
set_target_properties(gridbench-python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY $<1:${package}>
  INSTALL_RPATH_USE_LINK_PATH ON)

# The package starts bin/gridbench for every process that it needs.
file(GLOB sources CONFIGURE_DEPENDS ../gridbench/*.py ../gridbench/*.pyi ../gridbench/py.typed)
add_custom_target(gridbench_python_files VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${package}/bin
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${sources} ${package}
  COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_FILE:gridbench> ${package}/bin/gridbench)
add_dependencies(gridbench-python gridbench_python_files)

if(SKBUILD)
  install(TARGETS gridbench-python DESTINATION gridbench COMPONENT wheel)
  install(TARGETS gridbench DESTINATION gridbench/bin COMPONENT wheel)
  install(FILES ../_gridbench_command.py DESTINATION . COMPONENT wheel)
  install(CODE "execute_process(COMMAND [[${Python_EXECUTABLE}]] [[${PROJECT_SOURCE_DIR}/packaging/bundle_libraries.py]]
    \"\${CMAKE_INSTALL_PREFIX}/gridbench\" COMMAND_ERROR_IS_FATAL ANY)" COMPONENT wheel)
else()
  # Where Python looks under ~/.local, a virtual environment or a conda environment.
  set(installed lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages/gridbench)
  file(CREATE_LINK ../../../../../bin/gridbench ${CMAKE_CURRENT_BINARY_DIR}/gridbench SYMBOLIC)
  install(TARGETS gridbench-python DESTINATION ${installed} OPTIONAL)
  install(FILES ${sources} DESTINATION ${installed})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gridbench DESTINATION ${installed}/bin)
endif()
