cmake_minimum_required(VERSION 3.22)
project(call-solve LANGUAGES CXX)

find_package(gridbench 1.0 REQUIRED)
add_executable(call-solve main.cpp)
target_link_libraries(call-solve PRIVATE gridbench::gridbench)
