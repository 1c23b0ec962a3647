file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
sootlight_kernels(soot_kernel WIDEST EXCEPT "/gas/[^/]+$" INCLUDES base param simd sim SOURCES ${sources})
list(APPEND sootlight_objects ${soot_kernel_objects})

list(FILTER sources EXCLUDE REGEX "_kernel\\.c$")
sootlight_library_part(soot_sim INCLUDES base param simd sim SOURCES ${sources})
set_source_files_properties(world.c PROPERTIES
                            COMPILE_DEFINITIONS SOOTLIGHT_VERSION="${PROJECT_VERSION}")
