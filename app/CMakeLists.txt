# Only marey-window has the command that draws, so that marey needs neither Qt GUI nor OpenGL.
marey_library(cli cli BATCH 24 LINKS marey_io marey_edit)
get_target_property(commands marey_cli SOURCES)
list(FILTER commands EXCLUDE REGEX "/Render\\.cpp$")
set_target_properties(marey_cli PROPERTIES SOURCES "${commands}")

marey_library(gui gui WIDGETS MOC BATCH 20
              LINKS marey_io marey_clips marey_graph marey_inspector marey_mapping marey_poses marey_problems
                    marey_timeline marey_tree marey_viewport)
file(GLOB examples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/examples/*.anim")
qt_add_resources(marey_gui examples PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${examples})

add_executable(marey-window window.cpp cli/Render.cpp)
target_link_libraries(marey-window PRIVATE marey_cli marey_gui)
target_precompile_headers(marey-window REUSE_FROM marey_pch_gui)

add_executable(marey main.cpp)
target_link_libraries(marey PRIVATE marey_cli)
target_precompile_headers(marey REUSE_FROM marey_pch_core)
add_dependencies(marey marey-window marey_plugins)

set_target_properties(marey marey-window PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(marey_cli PUBLIC MAREY_VERSION="${PROJECT_VERSION}")
