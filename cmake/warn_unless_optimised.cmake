# For a project that uses gridbench. A results folder records how gridbench was built, but not how that project was.
string(TOUPPER "${CMAKE_BUILD_TYPE}" gridbench_user_build_type)
if(NOT gridbench_user_build_type MATCHES "^(RELEASE)?$" AND NOT gridbench_FIND_QUIETLY)
  message(WARNING "The build type is ${CMAKE_BUILD_TYPE}, so your solvers will look slower than they are. "
                  "Take timings with -DCMAKE_BUILD_TYPE=Release.")
endif()
unset(gridbench_user_build_type)
