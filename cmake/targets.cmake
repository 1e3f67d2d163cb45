# How the project's own code is compiled. No function here needs a file's name, so a new file needs no line anywhere.

if(GRIDBENCH_SANITIZE)
  set(as_it_is 1)
else()
  set(as_it_is $<CONFIG:Debug>)
endif()
# How far each level optimises. -Og compiles as quickly as -O0, and link-time optimisation would undo private_copies.cmake.
set(gridbench_flags_full "")
set(gridbench_flags_moderate "$<$<NOT:${as_it_is}>:-O2;$<$<CXX_COMPILER_ID:GNU>:-fno-inline-functions>>")
set(gridbench_flags_light $<IF:${as_it_is},-O0,-Og> -fno-lto)
set(gridbench_flags_tests -Og)

# The settings that all of the project's own code is compiled with.
function(gridbench_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(${target} SYSTEM PRIVATE ${gridbench_dependency_folders})
  target_link_libraries(${target} PRIVATE ${gridbench_dependencies})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
  # Otherwise a change to unrelated code moves a solver within its cache lines, and changes its time by some percent.
  target_compile_options(${target} PRIVATE -falign-functions=64)
  # The libraries may go into a shared object. This way their functions are inlined and called as in a program.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)  # It would give programs other flags.
  target_compile_options(${target} PRIVATE -fPIC -fno-semantic-interposition)
  # A parent project that sets no build type gets what Release gives.
  target_compile_options(${target} PRIVATE "$<$<CONFIG:>:-O3;-DNDEBUG>")
  if(fmt_VERSION VERSION_GREATER_EQUAL 11)
    target_compile_definitions(${target} PRIVATE FMT_DEPRECATED_HEAVY_CORE)  # Keeps fmt::format in fmt/core.h.
  endif()
  # GCC spends a tenth of its time on collecting garbage. This way it starts at 768 MiB, which most units never reach.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=786432>)
  if(GRIDBENCH_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  elseif(fmt_VERSION VERSION_LESS 10)
    target_compile_definitions(${target} PRIVATE FMT_CONSTEVAL=)  # Format strings are checked in the strict build.
  endif()
  if(GRIDBENCH_SANITIZE)
    target_compile_definitions(${target} PRIVATE GRIDBENCH_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
endfunction()

function(gridbench_compile_at level target)
  gridbench_configure(${target})
  target_compile_options(${target} PRIVATE ${gridbench_flags_${level}})
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    return()  # GCC 12 crashes on arm_sve.h, which Highway includes, after a precompiled header.
  endif()
  if(TARGET gridbench_headers_${level} AND NOT target STREQUAL gridbench_headers_${level})
    target_precompile_headers(${target} REUSE_FROM gridbench_headers_${level})
  endif()
endfunction()

# Precompiles headers for all code of a level. That costs as much as it saves in about four units.
function(gridbench_precompile_for level)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/headers_${level}.cpp CONTENT "")
  add_library(gridbench_headers_${level} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/headers_${level}.cpp)
  gridbench_compile_at(${level} gridbench_headers_${level})
  set_target_properties(gridbench_headers_${level} PROPERTIES UNITY_BUILD OFF)
  target_precompile_headers(gridbench_headers_${level} PRIVATE <algorithm> <array> <bit> <chrono> <cmath> <functional>
    <memory> <optional> <span> <string> <vector> <gridbench/solver.hpp> ${ARGN})
endfunction()
gridbench_precompile_for(full)
gridbench_precompile_for(moderate <filesystem> <map> <mutex> <fmt/format.h>)

# gridbench_add_library(TARGET LEVEL [UNITS REGEX...] [EXCLUDE REGEX])
#
# A static library of every source file in and below the current folder, but for those that match EXCLUDE.
#
# A unity build, which the scripts ask for, compiles files together if the first of UNITS that they match is the same,
# and captures the same text. A file that matches none is compiled by itself. Most of a unit's time goes on templates
# that others need too, so few large units are the quickest from scratch.
#
# Its files can write `#include "FOLDER/NAME.py.inc"` for the text of a Python file, as a string.
function(gridbench_add_library target level)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "EXCLUDE" "UNITS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(arg_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${arg_EXCLUDE})
  endif()
  add_library(${target} STATIC ${sources})
  gridbench_compile_at(${level} ${target})

  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    foreach(pattern IN LISTS arg_UNITS)
      if(source MATCHES "${pattern}")
        list(FIND arg_UNITS "${pattern}" place)
        string(MAKE_C_IDENTIFIER "${CMAKE_MATCH_1}${place}" unit)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP unit_${unit})
        break()
      endif()
    endforeach()
  endforeach()

  file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.py)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
  foreach(script IN LISTS scripts)
    file(READ ${script} text)
    file(CONFIGURE OUTPUT embedded/${script}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  endforeach()

  if(level STREQUAL light)
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
      COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:${target}> -DREADELF=${CMAKE_READELF}
              -DOBJCOPY=${CMAKE_OBJCOPY} -P ${PROJECT_SOURCE_DIR}/cmake/private_copies.cmake)
  endif()
endfunction()
