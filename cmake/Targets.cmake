# The flags that every target shares, and the functions that declare libraries and plugins.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# -fPIC everywhere lets libraries, plugins and programs share precompiled headers.
# Without fused multiply-add, every processor computes the same frame.
add_compile_options(-fPIC -fno-semantic-interposition -ffp-contract=off -fno-math-errno
                    -Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Wno-missing-field-initializers)
if(MAREY_WERROR)
    add_compile_options(-Werror)
endif()
add_compile_definitions(QT_NO_FOREACH QT_NO_NARROWING_CONVERSIONS_IN_CONNECT QT_WARN_DEPRECATED_UP_TO=0x060400)
if(MAREY_SANITIZE)
    include(cmake/Sanitizers.cmake)
endif()

# A target's sources are compiled in batches, so that the templates they share are instantiated once. Larger batches make
# a cold build cheaper and the build after an edit dearer. A file's private names must be unique within its target.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile sources in batches")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12 CACHE STRING "The sources in a batch; 0 for all of a target")
# GCC takes a source in a batch for a header, where a member of a private type would be a fault.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# GCC would spend a twentieth of its time collecting garbage, to save a sixth of the 1.1 GB that a batch takes.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1500000>)

set(MAREY_CORE_HEADERS
    <algorithm> <array> <cmath> <functional> <map> <memory> <optional> <set> <span> <variant> <vector>
    <QDir> <QHash> <QJsonArray> <QJsonObject> <QObject> <QRegularExpression> <QSet> <QString> <QStringList> <QVariant>
    <Eigen/Geometry>)
set(MAREY_GUI_HEADERS ${MAREY_CORE_HEADERS}
    <QAbstractItemModel> <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDoubleSpinBox> <QLabel> <QLineEdit>
    <QMainWindow> <QMenu> <QMessageBox> <QMouseEvent> <QPainter> <QToolButton> <QTreeView> <QWidget>)

# A target that only holds a precompiled header: Qt and Eigen are four fifths of a file's compile time.
function(marey_precompiled_header name)
    cmake_parse_arguments(ARG "" "" "HEADERS;LINKS" ${ARGN})
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cpp" CONTENT "")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/empty.cpp")
    target_link_libraries(${name} PRIVATE Eigen3::Eigen ${ARG_LINKS})
    target_precompile_headers(${name} PRIVATE ${ARG_HEADERS})
endfunction()

marey_precompiled_header(marey_pch_core HEADERS ${MAREY_CORE_HEADERS} LINKS Qt6::Core)
marey_precompiled_header(marey_pch_gui HEADERS ${MAREY_GUI_HEADERS} LINKS Qt6::Widgets)

# Gives a target batches of its own size, so that each takes some 15 s to compile.
function(marey_batches target size)
    if(CMAKE_UNITY_BUILD_BATCH_SIZE GREATER 0)
        set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE ${size})
    endif()
endfunction()

# marey_library(NAME FOLDERS [WIDGETS] [MOC] [BATCH N] [LINKS ...]): the static library marey_NAME, of all sources under
# FOLDERS. BATCH is for those that use little of Eigen, and so compile quickly.
function(marey_library name folders)
    cmake_parse_arguments(ARG "WIDGETS;MOC" "BATCH" "LINKS" ${ARGN})
    set(sources)
    foreach(folder IN LISTS folders)
        file(GLOB_RECURSE found CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
        list(APPEND sources ${found})
    endforeach()
    add_library(marey_${name} STATIC ${sources})
    set_target_properties(marey_${name} PROPERTIES AUTOMOC ${ARG_MOC} AUTOGEN_ORIGIN_DEPENDS OFF)
    if(ARG_BATCH)
        marey_batches(marey_${name} ${ARG_BATCH})
    endif()
    # AUTOMOC watches only the files that it has seen, so it would miss a new header.
    file(REMOVE "${CMAKE_CURRENT_BINARY_DIR}/marey_${name}_autogen/timestamp")
    target_include_directories(marey_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
    target_link_libraries(marey_${name} PUBLIC Qt6::Core Eigen3::Eigen ${ARG_LINKS})
    if(ARG_WIDGETS)
        target_link_libraries(marey_${name} PUBLIC Qt6::Widgets)
        target_precompile_headers(marey_${name} REUSE_FROM marey_pch_gui)
    else()
        target_precompile_headers(marey_${name} REUSE_FROM marey_pch_core)
    endif()
endfunction()

add_library(marey_plugin_headers INTERFACE)
target_include_directories(marey_plugin_headers INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/model/scene/include>")
target_compile_features(marey_plugin_headers INTERFACE cxx_std_20)
target_link_libraries(marey_plugin_headers INTERFACE Qt6::Core)

# Nothing links a plugin, so programs that need them built depend on this.
add_custom_target(marey_plugins)

# marey_plugin(NAME SOURCES...): a Qt plugin in the folder `plugins` beside the program.
function(marey_plugin name)
    add_library(marey_plugin_${name} MODULE ${ARGN})
    set_target_properties(marey_plugin_${name} PROPERTIES
        AUTOMOC ON OUTPUT_NAME ${name} PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/plugins")
    target_link_libraries(marey_plugin_${name} PRIVATE marey_plugin_headers)
    target_precompile_headers(marey_plugin_${name} REUSE_FROM marey_pch_core)
    add_dependencies(marey_plugins marey_plugin_${name})
endfunction()
