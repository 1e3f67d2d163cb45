find_path(GRIDBENCH_MUSTACHE_DIR mustache.hpp PATH_SUFFIXES kainjow
  DOC "The folder that holds Kainjow Mustache's mustache.hpp")
find_file(GRIDBENCH_CHART_JS chart.min.js PATH_SUFFIXES share/javascript/chart.js
  PATHS ${CMAKE_PREFIX_PATH} ${CMAKE_SYSTEM_PREFIX_PATH} NO_CMAKE_FIND_ROOT_PATH
  DOC "Chart.js 3.9's chart.min.js, which report.html carries")
if(NOT EXISTS "${GRIDBENCH_MUSTACHE_DIR}/mustache.hpp")
  message(FATAL_ERROR "Install libkainjow-mustache-dev, or set GRIDBENCH_MUSTACHE_DIR to a folder with mustache.hpp")
endif()
if(NOT EXISTS "${GRIDBENCH_CHART_JS}")
  message(FATAL_ERROR "Install libjs-chart.js, or set GRIDBENCH_CHART_JS to the path of Chart.js 3.9's chart.min.js")
endif()

# Sets `variable` to the files' text. A change to any of them makes CMake run again.
function(gridbench_read_files variable)
  set(all "")
  foreach(path IN LISTS ARGN)
    file(READ ${path} text)
    string(APPEND all "${text}\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(${variable} "${all}" PARENT_SCOPE)
endfunction()

gridbench_read_files(page_template page/report.html)
gridbench_read_files(table_template page/table.html)
gridbench_read_files(changes_template page/changes.html)
gridbench_read_files(head_template page/head.html)
gridbench_read_files(page_style page/style/page.css page/style/tables.css page/style/figures.css page/style/media.css)
# The page has these modules as one script, without their imports and exports. Each comes after those that it imports.
set(scripts dom choice looks tables cards axes charts svg_recorder figures main)
list(TRANSFORM scripts REPLACE ".+" "page/script/\\0.js")
gridbench_read_files(page_script ${scripts})
string(REGEX REPLACE "\n(import [^;]*;|export )" "\n" page_script "${page_script}")
gridbench_read_files(chart_library ${GRIDBENCH_CHART_JS})
configure_file(page/assets.cpp.in assets.cpp @ONLY)

target_sources(gridbench_harness PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
target_compile_options(gridbench_harness PRIVATE -Wno-overlength-strings)
target_include_directories(gridbench_harness SYSTEM PRIVATE ${GRIDBENCH_MUSTACHE_DIR})
