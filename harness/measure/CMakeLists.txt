# The clock is read here, so this is optimised further than the rest of the harness. With sanitizers, that would take far
# longer than it saves in the tests.
if(GRIDBENCH_SANITIZE)
  gridbench_add_library(gridbench_measure light UNITS .)
else()
  gridbench_add_library(gridbench_measure moderate UNITS .)
endif()
# The program carries the other end of timers/function.cpp, so that --python needs no package.
set(server ${PROJECT_SOURCE_DIR}/python/gridbench/_function.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${server})
file(READ ${server} text)
file(CONFIGURE OUTPUT embedded/function.py.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
target_include_directories(gridbench_measure PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
target_link_libraries(gridbench_measure PRIVATE gridbench_harness)
