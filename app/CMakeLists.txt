marey_library(cli cli LINKS marey_io marey_edit)
set_source_files_properties(cli/Cli.cpp PROPERTIES COMPILE_DEFINITIONS MAREY_VERSION="${PROJECT_VERSION}")

add_executable(marey main.cpp)
set_target_properties(marey PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(marey PRIVATE marey_cli)
add_dependencies(marey marey_plugins)
