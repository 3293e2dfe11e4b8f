# A project of its own, built against an installed Marey: see docs/plugins.md.
cmake_minimum_required(VERSION 3.25)
project(Bounce LANGUAGES CXX)

find_package(Marey REQUIRED)

add_library(bounce MODULE Bounce.cpp)
set_target_properties(bounce PROPERTIES AUTOMOC ON PREFIX "")
target_link_libraries(bounce PRIVATE Marey::Plugin)
