# How each folder under src/ becomes a target.

# One result on every processor: no fast-math, even if a host asks for it, and no fused multiply-add.
# The other two flags change no value, and let the compiler vectorise square roots and selections.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math)

if(SOOTLIGHT_SANITIZE)
  add_compile_options(-fsanitize=${SOOTLIGHT_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  # Clang would stop at a loop over an empty array, which adds 0 to a null pointer.
  add_compile_options($<$<C_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
  add_link_options(-fsanitize=${SOOTLIGHT_SANITIZE})
endif()

set(sootlight_warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
    -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla
    $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation> $<$<BOOL:${SOOTLIGHT_STRICT}>:-Werror>)
if(MINGW)
  list(APPEND sootlight_warnings -Wno-float-conversion) # Its own isfinite() sets that off.

  # GCC does not align the stack for AVX there, but spills to it as if it had.
  include(CheckCCompilerFlag)
  check_c_compiler_flag(-Wa,-muse-unaligned-vector-move has_unaligned_moves)
  add_compile_options($<$<AND:$<BOOL:${has_unaligned_moves}>,$<COMPILE_LANGUAGE:C>>:-Wa,-muse-unaligned-vector-move>)
  add_link_options(-Wl,--stack,8388608)
elseif(EMSCRIPTEN)
  add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -DSTBI_NO_THREAD_LOCALS)
endif()

# Lets `target` include the public headers and the headers of the listed folders, and no others. A view of
# src/ that holds only those makes an include against the order of dependencies fail to compile.
function(sootlight_may_include target)
  set(view "${PROJECT_BINARY_DIR}/include/${target}")
  file(MAKE_DIRECTORY "${view}")
  foreach(entry sootlight.h sootlight_render.h ${ARGN})
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/src/${entry}" "${view}/${entry}" SYMBOLIC RESULT failed)
    if(failed)
      set(view "${PROJECT_SOURCE_DIR}/src") # No links on this file system, so no check either.
      break()
    endif()
  endforeach()
  target_include_directories(${target} PRIVATE "${view}")
  target_compile_options(${target} PRIVATE ${sootlight_warnings})

  # libsootlight hides what base/ and param/ define, so their users get the parts themselves.
  get_target_property(kind ${target} TYPE)
  if("base" IN_LIST ARGN AND NOT kind STREQUAL "OBJECT_LIBRARY")
    target_link_libraries(${target} PRIVATE soot_parts)
  endif()
endfunction()

# Adds objects that can go into a library.
function(sootlight_objects target)
  cmake_parse_arguments(part "" "" "SOURCES;INCLUDES" ${ARGN})
  add_library(${target} OBJECT ${part_SOURCES})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # Names cannot be hidden in objects that are left for the linker to compile.
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  target_compile_options(${target} PRIVATE -fno-lto $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  if(MINGW AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    # Otherwise data is reached through pointers that the linker merges by name, hidden or not.
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-mcmodel=small>)
  endif()
  sootlight_may_include(${target} ${part_INCLUDES})
endfunction()

# Compiles those of the sources whose names end in _kernel.c, once for each instruction set. It leaves
# the targets in NAME_targets, and their objects in NAME_objects. With WIDEST they are compiled for sixteen
# lanes too, but for those that match the regular expression EXCEPT.
function(sootlight_kernels name)
  cmake_parse_arguments(part WIDEST EXCEPT "SOURCES;INCLUDES" ${ARGN})
  list(FILTER part_SOURCES INCLUDE REGEX "_kernel\\.c$")

  set(sets scalar)
  if(EMSCRIPTEN)
    list(APPEND sets wasm)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(APPEND sets sse2 avx2)
    if(part_WIDEST)
      list(APPEND sets avx512)
    endif()
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(APPEND sets neon)
  endif()

  set(avx2_options -mavx2)
  set(avx512_options -mavx512f -mavx512dq -mavx512vl)
  foreach(set ${sets})
    string(REPLACE avx512 avx2 narrow_set ${set})
    if(set STREQUAL avx512 AND part_EXCEPT)
      list(FILTER part_SOURCES EXCLUDE REGEX "${part_EXCEPT}")
    endif()
    sootlight_objects(${name}_${set} INCLUDES ${part_INCLUDES} SOURCES ${part_SOURCES})
    target_compile_definitions(${name}_${set} PRIVATE
                               KERNEL_SET=${set} NARROW_SET=${narrow_set} KERNEL_HEADER="simd/wide_${set}.h")
    target_compile_options(${name}_${set} PRIVATE ${${set}_options})
  endforeach()
  list(TRANSFORM sets PREPEND ${name}_ OUTPUT_VARIABLE targets)
  list(TRANSFORM targets REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  set(${name}_targets ${targets} PARENT_SCOPE)
  set(${name}_objects ${objects} PARENT_SCOPE)
endfunction()

# Adds a part of libsootlight.
macro(sootlight_library_part target)
  sootlight_objects(${target} ${ARGN})
  list(APPEND sootlight_objects $<TARGET_OBJECTS:${target}>)
  set(sootlight_objects ${sootlight_objects} PARENT_SCOPE)
endmacro()

# Compiles files into `target`, as the array `symbol` of embedded_file. Each goes by its path from
# `root`.
function(sootlight_embed target symbol root)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
  set(files ${ARGN})
  if(EMSCRIPTEN)
    set(fetched ${ARGN})
    list(FILTER files EXCLUDE REGEX "\\.(png|jpg|model)$")
    list(FILTER fetched INCLUDE REGEX "\\.(png|jpg|model)$")
    list(APPEND files --names-only ${fetched})
  endif()
  add_custom_command(OUTPUT "${output}" COMMAND embed_files "${output}" ${symbol} "${root}" ${files}
                     DEPENDS embed_files ${ARGN} COMMENT "Embedding ${symbol}" VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()
