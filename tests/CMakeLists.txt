find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

marey_precompiled_header(marey_pch_test HEADERS ${MAREY_GUI_HEADERS} <QSignalSpy> <QTemporaryDir> <QTest>
                         LINKS Qt6::Widgets Qt6::Test)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(marey_test_support STATIC ${sources})
target_link_libraries(marey_test_support PUBLIC marey_scene Qt6::Widgets Qt6::Test)
target_compile_definitions(marey_test_support PRIVATE
    MAREY_SOURCE_DIR="${PROJECT_SOURCE_DIR}" MAREY_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_precompile_headers(marey_test_support REUSE_FROM marey_pch_test)
add_dependencies(marey_test_support marey_plugins)

# marey_tests(FOLDER [LINKS ...] [NEEDS ...]): a program and a CTest test for each *Test.cpp in FOLDER.
# The folder's other sources are shared by its tests. NEEDS names programs that the tests run.
function(marey_tests folder)
    cmake_parse_arguments(ARG "" "" "LINKS;NEEDS" ${ARGN})
    file(GLOB tests CONFIGURE_DEPENDS "${folder}/*Test.cpp")
    file(GLOB shared CONFIGURE_DEPENDS "${folder}/*.cpp")
    list(FILTER shared EXCLUDE REGEX "Test\\.cpp$")
    if(shared)
        string(MAKE_C_IDENTIFIER "marey_test_${folder}" library)
        add_library(${library} STATIC ${shared})
        target_link_libraries(${library} PUBLIC marey_test_support ${ARG_LINKS})
        target_precompile_headers(${library} REUSE_FROM marey_pch_test)
    endif()
    foreach(source IN LISTS tests)
        cmake_path(GET source STEM name)
        add_executable(${name} ${source})
        set_target_properties(${name} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
        target_compile_options(${name} PRIVATE -O1) # Tests compile for longer than they run.
        target_link_libraries(${name} PRIVATE ${library} marey_test_support ${ARG_LINKS})
        target_precompile_headers(${name} REUSE_FROM marey_pch_test)
        # Linting runs no test, and should not lint a whole program for the sake of one.
        if(ARG_NEEDS AND NOT CMAKE_CXX_COMPILER_LAUNCHER MATCHES "cmake/tidy$")
            add_dependencies(${name} ${ARG_NEEDS})
        endif()
        add_test(NAME ${name} COMMAND ${name})
    endforeach()
endfunction()

marey_tests(.)
marey_tests(model/scene)

marey_tests(model/kinematics LINKS marey_kinematics)
marey_tests(model/motion LINKS marey_edit marey_io)
marey_tests(model/eval LINKS marey_eval)
marey_tests(model/edit LINKS marey_edit)
marey_tests(model/document LINKS marey_document)

marey_tests(widgets/tree LINKS marey_tree)
marey_tests(widgets/inspector LINKS marey_inspector)

# Plugins that the program must not find. The example is here only to be compiled strictly, and linted.
add_library(future MODULE evaluators/fixtures/Future.cpp)
add_library(bounce MODULE ../examples/plugin/Bounce.cpp)
foreach(plugin IN ITEMS future bounce)
    set_target_properties(${plugin} PROPERTIES AUTOMOC ON PREFIX "" LIBRARY_OUTPUT_DIRECTORY plugins)
    target_link_libraries(${plugin} PRIVATE marey_plugin_headers)
endforeach()
marey_tests(evaluators LINKS marey_io)
add_dependencies(PluginsTest marey future)
target_compile_definitions(PluginsTest PRIVATE MAREY_CMAKE="${CMAKE_COMMAND}" MAREY_GENERATOR="${CMAKE_GENERATOR}")

marey_tests(model/io LINKS marey_io)
marey_tests(model/io/bvh LINKS marey_io)
marey_tests(model/io/csv LINKS marey_io marey_edit)
marey_tests(model/io/gltf LINKS marey_io)
marey_tests(app/cli NEEDS marey)
marey_tests(particles/springs LINKS marey_eval)
marey_tests(particles/flock LINKS marey_eval)
target_sources(FlockTest PRIVATE ../particles/flock/NeighborGrid.cpp)
marey_tests(model/geometry LINKS marey_geometry)
marey_tests(model/expression LINKS marey_edit marey_io)
marey_tests(widgets/render LINKS marey_render)
marey_tests(widgets/viewport LINKS marey_viewport marey_io)
marey_tests(widgets/graph LINKS marey_graph)
marey_tests(app/gui LINKS marey_gui NEEDS marey)

find_package(benchmark REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(marey_bench ${sources})
target_link_libraries(marey_bench PRIVATE marey_gui marey_test_support benchmark::benchmark)
target_precompile_headers(marey_bench REUSE_FROM marey_pch_test)
