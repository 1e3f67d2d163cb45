# Each solver is compiled by itself, so that its machine code does not depend on its neighbours. A folder of parts is one
# unit, and so are the files at the top.
gridbench_add_library(gridbench_solvers full UNITS "(.*parts/)" "^[^/]+$")
target_link_libraries(gridbench_solvers PUBLIC gridbench_problems)

# Highway compiles a vector file once for each CPU target, by including it, and reading Highway so often takes longer
# than most files' own code. So all vector parts make one such file.
if(CMAKE_UNITY_BUILD)
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/vector_parts.cpp)
  set(naming "#undef HWY_TARGET_INCLUDE\n#define HWY_TARGET_INCLUDE \"${unit}\"\n")
  set(includes "")
  file(GLOB_RECURSE parts *.cpp)
  foreach(part IN LISTS parts)
    file(STRINGS ${part} is_vector_file REGEX "foreach_target")
    get_source_file_property(has_unit ${part} UNITY_GROUP)
    if(is_vector_file AND has_unit)
      set_source_files_properties(${part} PROPERTIES HEADER_FILE_ONLY ON)
      string(APPEND includes "#include \"${part}\"\n")
    endif()
  endforeach()
  file(CONFIGURE OUTPUT ${unit} CONTENT "@naming@#include <hwy/foreach_target.h>\n#include <hwy/highway.h>\n@includes@@naming@" @ONLY)
  target_sources(gridbench_solvers PRIVATE ${unit})
endif()

# Highway leaves out the target with vector popcount unless it is asked for. SSSE3 would serve only CPUs without SSE4.
target_compile_definitions(gridbench_solvers PRIVATE HWY_WANT_AVX3_DL)
if(GRIDBENCH_SANITIZE)
  # Vector code is slow to compile with sanitizers, and emulated vectors are slow to run. The targets that are left
  # still have every width.
  target_compile_definitions(gridbench_solvers PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3)" HWY_BROKEN_EMU128=1)
else()
  target_compile_definitions(gridbench_solvers PRIVATE HWY_DISABLED_TARGETS=HWY_SSSE3)
endif()
