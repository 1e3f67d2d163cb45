# Each family is compiled by itself, so that its names are its own.
gridbench_add_library(gridbench_generators full UNITS /)
target_link_libraries(gridbench_generators PUBLIC gridbench_problems)
