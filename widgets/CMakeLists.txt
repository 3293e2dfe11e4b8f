marey_library(common common WIDGETS MOC LINKS marey_document Qt6::Svg)

# The four views and the renderer. No view links another.
