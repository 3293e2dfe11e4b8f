cmake_minimum_required(VERSION 3.25)
project(Marey VERSION 0.1.0 DESCRIPTION "A desktop animation workstation" LANGUAGES CXX)

option(MAREY_TESTS "Build the tests and benchmarks" OFF)
option(MAREY_WERROR "Treat warnings as errors" OFF)
set(MAREY_SANITIZE "" CACHE STRING "With Clang: address (ASan, UBSan and the fuzzers) or thread (TSan)")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(GNUInstallDirs)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Multimedia Widgets OpenGLWidgets Svg)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
include(cmake/Targets.cmake)

add_subdirectory(evaluators)
add_subdirectory(particles)
add_subdirectory(model)
add_subdirectory(widgets)
add_subdirectory(app)
include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(MAREY_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
