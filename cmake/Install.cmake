# What `cmake --install` puts under the prefix: the program, its plugins, all that building another plugin needs, the
# desktop's files and the manual.

include(CMakePackageConfigHelpers)

# The program looks for plugins in ../lib/marey/plugins from its own folder, on every system.
install(TARGETS marey marey-window RUNTIME DESTINATION bin)
get_target_property(plugins marey_plugins MANUALLY_ADDED_DEPENDENCIES)
install(TARGETS ${plugins} LIBRARY DESTINATION lib/marey/plugins)

set(package lib/cmake/Marey)
install(DIRECTORY model/scene/include/marey TYPE INCLUDE)
set_target_properties(marey_plugin_headers PROPERTIES EXPORT_NAME Plugin)
install(TARGETS marey_plugin_headers EXPORT MareyTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT MareyTargets NAMESPACE Marey:: DESTINATION ${package})

# A released plugin interface never changes, so any later version serves.
write_basic_package_version_file(MareyConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/MareyConfig.cmake "${PROJECT_BINARY_DIR}/MareyConfigVersion.cmake" DESTINATION ${package})

install(FILES resources/desktop/marey.desktop DESTINATION share/applications)
install(FILES resources/desktop/marey.xml DESTINATION share/mime/packages)
install(FILES resources/icons/marey.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES resources/desktop/marey.1 DESTINATION share/man/man1)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/marey)
install(FILES LICENSE DESTINATION share/doc/marey RENAME copyright)
install(DIRECTORY docs examples resources/examples DESTINATION share/doc/marey)
