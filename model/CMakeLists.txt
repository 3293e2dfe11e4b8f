marey_library(scene scene LINKS marey_plugin_headers)
marey_library(kinematics kinematics LINKS marey_scene)
marey_library(geometry geometry)
marey_library(eval eval LINKS marey_kinematics marey_geometry)
marey_library(edit edit LINKS marey_eval)
marey_library(io io LINKS marey_eval)

marey_library(document document MOC LINKS marey_edit Qt6::Concurrent Qt6::Gui)
