marey_library(common common WIDGETS MOC LINKS marey_document Qt6::Svg)
file(GLOB icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg")
qt_add_resources(marey_common theme PREFIX "/" BASE "${PROJECT_SOURCE_DIR}/resources"
                 FILES ${icons} "${PROJECT_SOURCE_DIR}/resources/theme.qss")

# The four views and the renderer. No view links another.
