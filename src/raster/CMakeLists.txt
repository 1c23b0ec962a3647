file(GLOB sources CONFIGURE_DEPENDS *.c)
sootlight_kernels(soot_raster_kernel INCLUDES base image simd raster SOURCES ${sources})
list(FILTER sources EXCLUDE REGEX "_kernel\\.c$")
sootlight_objects(soot_raster INCLUDES base image simd raster SOURCES ${sources})

set(raster_targets soot_raster ${soot_raster_kernel_targets} PARENT_SCOPE)
set(raster_objects $<TARGET_OBJECTS:soot_raster> ${soot_raster_kernel_objects} PARENT_SCOPE)
