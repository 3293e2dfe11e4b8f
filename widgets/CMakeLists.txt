marey_library(common common WIDGETS MOC LINKS marey_document Qt6::Svg)
file(GLOB icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg")
qt_add_resources(marey_common theme PREFIX "/" BASE "${PROJECT_SOURCE_DIR}/resources"
                 FILES ${icons} "${PROJECT_SOURCE_DIR}/resources/theme.qss")

# The views and the renderer. No view links another.

find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET GLOBAL spng)
marey_library(render render LINKS marey_eval marey_sound Qt6::Gui)
target_link_libraries(marey_render PRIVATE PkgConfig::epoxy PkgConfig::spng)
file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/shaders/*")
qt_add_resources(marey_render shaders PREFIX /shaders BASE "${PROJECT_SOURCE_DIR}/resources/shaders" FILES ${shaders})
marey_library(viewport viewport WIDGETS MOC BATCH 14 LINKS marey_common marey_render Qt6::OpenGLWidgets)
marey_library(tree tree WIDGETS MOC LINKS marey_common)
marey_library(inspector inspector WIDGETS MOC BATCH 24 LINKS marey_common)
marey_library(timeline timeline WIDGETS MOC BATCH 16 LINKS marey_common)
target_link_libraries(marey_timeline PRIVATE Qt6::Multimedia)
marey_library(poses poses WIDGETS MOC LINKS marey_common)
marey_library(clips clips WIDGETS MOC LINKS marey_common)
marey_library(mapping mapping WIDGETS MOC LINKS marey_common)
marey_library(problems problems WIDGETS MOC LINKS marey_common)
marey_library(graph graph WIDGETS MOC BATCH 24 LINKS marey_common)
