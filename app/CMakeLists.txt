marey_library(cli cli LINKS marey_io marey_edit marey_render)

marey_library(gui gui WIDGETS MOC LINKS marey_io marey_graph marey_inspector marey_timeline marey_tree marey_viewport)
file(GLOB examples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/examples/*.anim")
qt_add_resources(marey_gui examples PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${examples})

add_executable(marey main.cpp)
set_target_properties(marey PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(marey PRIVATE marey_cli marey_gui)
target_precompile_headers(marey REUSE_FROM marey_pch_gui)
add_dependencies(marey marey_plugins)
set_source_files_properties(main.cpp cli/Cli.cpp PROPERTIES COMPILE_DEFINITIONS MAREY_VERSION="${PROJECT_VERSION}")
