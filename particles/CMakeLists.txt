file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
marey_plugin(particles ${sources})
target_include_directories(marey_plugin_particles PRIVATE "${PROJECT_SOURCE_DIR}")
set_target_properties(marey_plugin_particles PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
