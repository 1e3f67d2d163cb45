cmake_minimum_required(VERSION 3.22)
project(own-solver LANGUAGES CXX)

find_package(gridbench 1.0 REQUIRED)
add_executable(own-solver main.cpp)
target_link_libraries(own-solver PRIVATE gridbench::gridbench)
