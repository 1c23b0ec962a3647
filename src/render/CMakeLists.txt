# libsootlight_render. It has its own copy of the helpers that libsootlight hides.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
sootlight_kernels(soot_render_kernel INCLUDES base image simd raster render SOURCES ${sources})
list(FILTER sources EXCLUDE REGEX "_kernel\\.c$")
sootlight_objects(soot_render INCLUDES base image simd gl raster render SOURCES ${sources})
target_include_directories(soot_render SYSTEM PRIVATE ${STB_INCLUDE_DIRS})
set_source_files_properties(stb.c PROPERTIES COMPILE_OPTIONS "-w;-fno-sanitize=undefined")

set(shader_folder "${PROJECT_SOURCE_DIR}/shaders")
file(GLOB shaders CONFIGURE_DEPENDS "${shader_folder}/common/*" "${shader_folder}/render/*")
sootlight_embed(soot_render render_shaders "${shader_folder}" ${shaders})

file(GLOB sprites CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/sprites/*")
list(FILTER sprites EXCLUDE REGEX "/ground\\.png$")
sootlight_embed(soot_render render_sprites "${PROJECT_SOURCE_DIR}/assets" ${sprites})

set(generated "${PROJECT_BINARY_DIR}/generated")
sootlight_embed(soot_render render_models "${generated}" "${generated}/models/fragment.model")
add_dependencies(soot_render models)

sootlight_objects(soot_number INCLUDES base param SOURCES ../param/number.c)
set(parts soot_base soot_number soot_image soot_gl soot_render ${raster_targets}
  ${soot_render_kernel_targets})
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
if(EMSCRIPTEN)
  set(soot_render_objects ${objects} PARENT_SCOPE) # A module hides them by itself.
  return()
endif()
sootlight_seal(sootlight_render soot_render ${objects})
add_dependencies(sootlight_render_sealed ${parts})
sootlight_publish(sootlight_render render render_shared)
target_link_libraries(sootlight_render PUBLIC sootlight)
target_link_libraries(sootlight_render_shared PUBLIC sootlight_shared)

# For the program, which has libsootlight as its parts.
add_library(soot_render_alone STATIC EXCLUDE_FROM_ALL
  "${PROJECT_BINARY_DIR}/sootlight_render${CMAKE_C_OUTPUT_EXTENSION}")
set_target_properties(soot_render_alone PROPERTIES LINKER_LANGUAGE C)
add_dependencies(soot_render_alone sootlight_render_sealed)
target_link_libraries(soot_render_alone INTERFACE soot_parts)
