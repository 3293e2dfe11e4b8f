find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

marey_precompiled_header(marey_pch_test HEADERS ${MAREY_GUI_HEADERS} <random> <QProcess> <QSignalSpy> <QTemporaryDir> <QTest>
                         LINKS Qt6::Widgets Qt6::Test)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(marey_test_support STATIC ${sources})
target_link_libraries(marey_test_support PUBLIC marey_scene Qt6::Widgets Qt6::Test)
target_compile_definitions(marey_test_support PRIVATE
    MAREY_SOURCE_DIR="${PROJECT_SOURCE_DIR}" MAREY_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_precompile_headers(marey_test_support REUSE_FROM marey_pch_test)

# marey_tests(NAME FOLDER... [DISPLAY] [SANITIZE] [LINKS ...] [NEEDS ...]): the program marey_test_NAME, of all sources in
# the folders, with a CTest test and a target for each *Test.cpp. The `main` of FooTest.cpp lies in the namespace foo_test,
# and runs as `marey_test_NAME FooTest`. NEEDS names programs that the tests run.
function(marey_tests name)
    cmake_parse_arguments(ARG "DISPLAY;SANITIZE" "" "LINKS;NEEDS" ${ARGN})
    set(program marey_test_${name})
    list(TRANSFORM ARG_UNPARSED_ARGUMENTS APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    add_executable(${program} ${sources} ${program}.cpp)
    set_target_properties(${program} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
    marey_batches(${program} 6)
    target_compile_options(${program} PRIVATE -O1) # Tests compile for longer than they run.
    target_link_libraries(${program} PRIVATE marey_test_support ${ARG_LINKS})
    target_precompile_headers(${program} REUSE_FROM marey_pch_test)
    add_dependencies(${program} marey_plugins ${ARG_NEEDS})

    list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM test)
        string(REGEX REPLACE "(.)([A-Z])" "\\1_\\2" space ${test})
        string(TOLOWER ${space} space)
        string(APPEND declarations "namespace ${space} { int main(int, char **); }\n")
        string(APPEND calls "    if (name == \"${test}\")\n        return ${space}::main(argc - 1, argv + 1);\n")
        string(APPEND names " ${test}")
        add_test(NAME ${test} COMMAND ${program} ${test})
        add_custom_target(${test})
        add_dependencies(${test} ${program})
        if(ARG_DISPLAY)
            set_property(TEST ${test} PROPERTY RESOURCE_LOCK display) # Only one window has the keyboard.
        endif()
        if(ARG_SANITIZE)
            set_property(TEST ${test} PROPERTY LABELS sanitize)
        endif()
    endforeach()
    configure_file(main.cpp.in ${program}.cpp @ONLY)
endfunction()

marey_tests(model model/scene model/kinematics model/geometry model/expression model/edit model/document evaluators
            SANITIZE LINKS marey_document marey_io)
# Apart from the rest, since FrameTest replaces operator new.
marey_tests(eval model/eval SANITIZE LINKS marey_eval)
marey_tests(motion model/motion model/motion/repair model/motion/retarget SANITIZE LINKS marey_edit marey_io)
marey_tests(io model/io model/io/bvh model/io/csv model/io/fbx model/io/gltf model/io/numpy fuzz SANITIZE LINKS marey_edit marey_io)
marey_tests(particles particles particles/springs particles/flock SANITIZE LINKS marey_io)
target_sources(marey_test_particles PRIVATE ../particles/flock/NeighborGrid.cpp)
marey_tests(cli . app/cli LINKS marey_io NEEDS marey future)
target_compile_definitions(marey_test_cli PRIVATE MAREY_CMAKE="${CMAKE_COMMAND}" MAREY_GENERATOR="${CMAKE_GENERATOR}")
marey_tests(widgets widgets/graph widgets/inspector widgets/render widgets/tree widgets/viewport
            DISPLAY LINKS marey_graph marey_inspector marey_tree marey_viewport marey_io)
marey_tests(gui app/gui DISPLAY LINKS marey_gui NEEDS marey)

# Debian's own Python is the one that has its NumPy.
add_test(NAME RepairContract COMMAND /usr/bin/python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/contract/repair.py" $<TARGET_FILE:marey>)
add_custom_target(RepairContract)
add_dependencies(RepairContract marey)

set_property(TEST BackgroundTest WorkspaceTest SimulationsTest ExpressionTest EmitterTest FlockTest RetargetTest APPEND PROPERTY LABELS threads)
# The longest start first, so that no core is left waiting for them at the end.
set_property(TEST RandomEditsTest SpringsTest LimitsTest PROPERTY COST 100)

# Plugins that the program must not find. The example is here only to be compiled strictly, and linted.
add_library(future MODULE evaluators/fixtures/Future.cpp)
add_library(bounce MODULE ../examples/plugin/Bounce.cpp)
foreach(plugin IN ITEMS future bounce)
    set_target_properties(${plugin} PROPERTIES AUTOMOC ON PREFIX "" LIBRARY_OUTPUT_DIRECTORY plugins)
    target_link_libraries(${plugin} PRIVATE marey_plugin_headers)
endforeach()

find_package(benchmark REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(marey_bench ${sources})
target_link_libraries(marey_bench PRIVATE marey_gui marey_test_support benchmark::benchmark)
target_precompile_headers(marey_bench REUSE_FROM marey_pch_test)
add_dependencies(marey_bench marey)

add_executable(marey_vertices peers/vertices/Vertices.cpp)
target_link_libraries(marey_vertices PRIVATE marey_edit marey_io marey_test_support)
target_precompile_headers(marey_vertices REUSE_FROM marey_pch_test)
add_dependencies(marey_vertices marey_plugins)

add_library(marey_fuzz_entry OBJECT fuzz/libfuzzer/Entry.cpp)
target_link_libraries(marey_fuzz_entry PUBLIC marey_test_support)
target_precompile_headers(marey_fuzz_entry REUSE_FROM marey_pch_test)
if(MAREY_SANITIZE STREQUAL "address")
    # Only the code that looks at a file's text guides the fuzzers. Elsewhere it would just slow the tests.
    foreach(library IN ITEMS marey_io marey_scene marey_expression)
        target_compile_options(${library} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
    endforeach()
    add_executable(marey_fuzz fuzz/Targets.cpp)
    target_link_libraries(marey_fuzz PRIVATE marey_fuzz_entry marey_edit marey_io)
    target_link_options(marey_fuzz PRIVATE -fsanitize=fuzzer)
    add_dependencies(marey_fuzz marey_plugins)
endif()
