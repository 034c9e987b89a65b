cmake_minimum_required(VERSION 3.18)
project(aessim_study LANGUAGES CXX)

find_package(aessim 1.0 REQUIRED)

add_executable(study main.cpp)
target_link_libraries(study PRIVATE aessim::api)
