cmake_minimum_required(VERSION 3.22)
project(own-terrain-solver LANGUAGES CXX)

find_package(gridbench 1.0 REQUIRED)
add_executable(own-terrain-solver main.cpp)
target_link_libraries(own-terrain-solver PRIVATE gridbench::gridbench)
