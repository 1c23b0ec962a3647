# The two WebAssembly modules. They stand alone: web/sootlight/engine.ts supplies what they import.
function(add_module name)
  add_executable(${name}_module shared.c ${ARGN})
  sootlight_may_include(${name}_module base param image system gl scene overlay stage app)
  target_compile_definitions(${name}_module PRIVATE _XOPEN_SOURCE=700)
  set_target_properties(${name}_module PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm)

  # A higher level would join the kernels into functions too large for a browser to compile well.
  target_link_options(${name}_module PRIVATE -O1 --no-entry -sSTANDALONE_WASM -sWASM_BIGINT
                      -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=2MB -sERROR_ON_UNDEFINED_SYMBOLS=0
                      -sWARN_ON_UNDEFINED_SYMBOLS=0)

  # As an archive, so that what the simulation has a copy of is taken once.
  target_link_libraries(${name}_module PRIVATE soot_render_parts soot_parts)
endfunction()

add_library(soot_render_parts STATIC ${soot_render_objects})
set_target_properties(soot_render_parts PROPERTIES LINKER_LANGUAGE C)

add_module(sootlight library.c)

set(app "${PROJECT_SOURCE_DIR}/src/app")
add_module(playground playground.c "${app}/window/auto_quality.c" "${app}/window/camera.c"
           "${app}/editor/text/contents.c" "${app}/editor/text/rewrite.c" "${app}/editor/text/shared_text.c")
target_link_libraries(playground_module PRIVATE soot_stage)

add_custom_target(web_modules DEPENDS sootlight_module playground_module)
