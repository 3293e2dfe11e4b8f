file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
marey_plugin(particles ${sources})
target_include_directories(marey_plugin_particles PRIVATE "${PROJECT_SOURCE_DIR}")
set_target_properties(marey_plugin_particles PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
marey_batches(marey_plugin_particles 30)

# One kernel, built for each instruction set. It relies on inlining and on loop unswitching, so it is optimised in every configuration.
set_source_files_properties(solver/Baseline.cpp PROPERTIES COMPILE_OPTIONS "-O3")
set_source_files_properties(solver/Scalar.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-tree-vectorize;-fno-tree-slp-vectorize")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    set_source_files_properties(solver/Avx2.cpp PROPERTIES COMPILE_OPTIONS "-O3;-mavx2")
    set_source_files_properties(solver/Avx512.cpp PROPERTIES COMPILE_OPTIONS "-O3;-mavx512f;-mavx512dq;-mavx512vl;-mavx512bw")
endif()
# Births are the part of a step that one thread does alone.
set_source_files_properties(emitter/Emitter.cpp emitter/Population.cpp PROPERTIES COMPILE_OPTIONS "-O3")
# A precompiled header serves only the options that it was made with.
set_source_files_properties(solver/Avx2.cpp solver/Avx512.cpp solver/Baseline.cpp solver/Scalar.cpp
                            emitter/Emitter.cpp emitter/Population.cpp
                            PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
