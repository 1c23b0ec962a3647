file(GLOB sources CONFIGURE_DEPENDS *.c)
sootlight_kernels(soot_frame_kernel WIDEST INCLUDES base param simd sim frame SOURCES ${sources})
list(APPEND sootlight_objects ${soot_frame_kernel_objects})

list(FILTER sources EXCLUDE REGEX "_kernel\\.c$")
sootlight_library_part(soot_frame INCLUDES base param simd sim frame SOURCES ${sources})
