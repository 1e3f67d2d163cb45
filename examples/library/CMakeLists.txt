cmake_minimum_required(VERSION 3.22)
project(library LANGUAGES CXX)

find_package(gridbench 1.0 REQUIRED)
add_executable(library main.cpp)
target_link_libraries(library PRIVATE gridbench::gridbench)
