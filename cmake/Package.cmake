# The Debian package that `./dev package` makes, of all that Install.cmake installs.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME marey)
set(CPACK_PACKAGE_CONTACT "The Marey authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Keyframe and rig a scene, add particles, or open, repair and re-route motion capture.
Any frame is right at once, with no baking, in the window and on the command line.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded or started at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, qt6-image-formats-plugins, qt6-svg-plugins | libqt6svg6 (<< 6.7), libegl1, libegl-mesa0, libgl1, libglx-mesa0, libgl1-mesa-dri, fonts-inter")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, qt6-base-dev")
include(CPack)
