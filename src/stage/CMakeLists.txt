# It cannot include render/: the program is a host like any other.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(soot_stage STATIC ${sources} $<TARGET_OBJECTS:soot_gl>)
sootlight_may_include(soot_stage base param image gl scene stage)

# cglm would otherwise expect matrices on the heap to be aligned for AVX.
target_compile_definitions(soot_stage PRIVATE CGLM_ALL_UNALIGNED)
target_link_libraries(soot_stage PUBLIC soot_render_alone soot_scene PRIVATE PkgConfig::GLEW OpenGL::GL)
target_include_directories(soot_stage SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})

set(shader_folder "${PROJECT_SOURCE_DIR}/shaders")
file(GLOB shaders CONFIGURE_DEPENDS "${shader_folder}/common/*" "${shader_folder}/stage/*")
sootlight_embed(soot_stage stage_shaders "${shader_folder}" ${shaders})

if(SOOTLIGHT_FONT)
  get_filename_component(font_folder "${SOOTLIGHT_FONT}" DIRECTORY)
  sootlight_embed(soot_stage builtin_fonts "${font_folder}" "${SOOTLIGHT_FONT}")
else()
  sootlight_embed(soot_stage builtin_fonts "${PROJECT_SOURCE_DIR}")
endif()
