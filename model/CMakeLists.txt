marey_library(scene scene LINKS marey_plugin_headers)
marey_library(kinematics kinematics LINKS marey_scene)
