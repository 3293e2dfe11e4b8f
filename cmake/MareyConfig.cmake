# Read by find_package(Marey). It gives Marey::Plugin: the plugin headers, Qt Core and C++20.

include(CMakeFindDependencyMacro)
find_dependency(Qt6 6.4 COMPONENTS Core)
include("${CMAKE_CURRENT_LIST_DIR}/MareyTargets.cmake")
