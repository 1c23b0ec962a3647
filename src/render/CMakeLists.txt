file(GLOB sources CONFIGURE_DEPENDS *.c ../stage/*.c)
add_library(soot_render STATIC ${sources})
sootlight_may_include(soot_render base param scene render stage)

# cglm would otherwise expect matrices on the heap to be aligned for AVX.
target_compile_definitions(soot_render PRIVATE CGLM_ALL_UNALIGNED)
target_link_libraries(soot_render PUBLIC soot_scene PRIVATE PkgConfig::GLEW OpenGL::GL)
target_include_directories(soot_render SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})

file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
sootlight_embed(soot_render builtin_shaders "${PROJECT_SOURCE_DIR}/shaders" ${shaders})

if(SOOTLIGHT_FONT)
  get_filename_component(font_folder "${SOOTLIGHT_FONT}" DIRECTORY)
  sootlight_embed(soot_render builtin_fonts "${font_folder}" "${SOOTLIGHT_FONT}")
else()
  sootlight_embed(soot_render builtin_fonts "${PROJECT_SOURCE_DIR}")
endif()
