file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c ../frame/*.c)
set(kernels ${sources})
list(FILTER sources EXCLUDE REGEX "_kernel\\.c$")
list(FILTER kernels INCLUDE REGEX "_kernel\\.c$")

sootlight_library_part(soot_sim INCLUDES base param sim frame SOURCES ${sources})
set_source_files_properties(world.c PROPERTIES
                            COMPILE_DEFINITIONS SOOTLIGHT_VERSION="${PROJECT_VERSION}")

set(instruction_sets scalar)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  list(APPEND instruction_sets sse2 avx2)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  list(APPEND instruction_sets neon)
endif()

# A file whose name ends in _kernel.c is compiled once for each instruction set.
foreach(set ${instruction_sets})
  sootlight_library_part(soot_kernel_${set} INCLUDES base param simd sim frame SOURCES ${kernels})
  target_compile_definitions(soot_kernel_${set} PRIVATE
                             KERNEL_SET=${set} KERNEL_HEADER="simd/wide_${set}.h")
  target_compile_options(soot_kernel_${set} PRIVATE $<$<STREQUAL:${set},avx2>:-mavx2>)
endforeach()
