# It cannot include render/: the program is a host like any other.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
set(folders base param image simd raster system scene overlay stage)
sootlight_kernels(soot_stage_kernel INCLUDES ${folders} SOURCES ${sources})
foreach(target ${soot_stage_kernel_targets})
  target_include_directories(${target} SYSTEM PRIVATE ${STB_INCLUDE_DIRS})
endforeach()

list(FILTER sources EXCLUDE REGEX "_kernel\\.c$")
add_library(soot_stage STATIC ${sources} $<TARGET_OBJECTS:soot_gl> ${raster_objects} ${soot_stage_kernel_objects})
sootlight_may_include(soot_stage ${folders} gl)

# cglm would otherwise expect matrices on the heap to be aligned for AVX.
target_compile_definitions(soot_stage PRIVATE CGLM_ALL_UNALIGNED)
target_link_libraries(soot_stage PUBLIC soot_scene soot_overlay)
if(NOT EMSCRIPTEN)
  target_link_libraries(soot_stage PUBLIC soot_render_alone PRIVATE PkgConfig::GLEW OpenGL::GL)
endif()
target_include_directories(soot_stage SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})

set(shader_folder "${PROJECT_SOURCE_DIR}/shaders")
file(GLOB shaders CONFIGURE_DEPENDS "${shader_folder}/common/*" "${shader_folder}/stage/*")
sootlight_embed(soot_stage stage_shaders "${shader_folder}" ${shaders})
