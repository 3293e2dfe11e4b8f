# The flags of the presets `sanitize` and `threads`.

# These builds take longer to compile than to run.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -DNDEBUG")
add_compile_options(-Wno-deprecated-declarations) # libstdc++ 12's stable sorts call its own deprecated code.

if(MAREY_SANITIZE STREQUAL "address")
    # The checks on pointers are slow to compile in Eigen's templates, and ASan sees what they would lead to.
    add_compile_options(-fsanitize=address,undefined -fno-sanitize=null,alignment,pointer-overflow,object-size
                        -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
    # ASan cannot see an index that is past a container's size but within its capacity.
    add_compile_definitions(_GLIBCXX_ASSERTIONS QT_FORCE_ASSERTS)
else()
    add_compile_options(-fsanitize=${MAREY_SANITIZE})
    add_link_options(-fsanitize=${MAREY_SANITIZE})
endif()
