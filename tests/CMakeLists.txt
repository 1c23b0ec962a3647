find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

set(SOOTLIGHT_TEST_DATA "$ENV{SOOTLIGHT_TEST_DATA}" CACHE PATH
    "Other people's images and meshes. The tests that read them skip if it is absent.")

add_library(world_support STATIC support/worlds.c)
target_include_directories(world_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(world_support PUBLIC _XOPEN_SOURCE=700 TEST_DATA="${SOOTLIGHT_TEST_DATA}")
target_link_libraries(world_support PUBLIC soot_parts PkgConfig::CMOCKA Threads::Threads)

# Tests labelled "long" simulate tens of seconds, or draw many pictures. They reach no code that the others miss, so the
# sanitizer run leaves them out.
function(set_limits name)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  if(name MATCHES "_long$")
    set_tests_properties(${name} PROPERTIES LABELS long)
  endif()
endfunction()

function(add_c_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    if(SOOTLIGHT_SANITIZE AND name MATCHES "_long$")
      continue()
    endif()
    add_executable(test_${name} ${source})
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    target_link_libraries(test_${name} PRIVATE ${ARGN})
    add_test(NAME ${name} COMMAND test_${name})
    set_limits(${name})
  endforeach()
endfunction()

add_c_tests(library world_support)

add_executable(whole_api support/whole_api.c)
target_link_libraries(whole_api PRIVATE sootlight m)
add_test(NAME whole_api COMMAND whole_api)

add_executable(print_hashes print_hashes.c)
target_link_libraries(print_hashes PRIVATE sootlight)

if(SOOTLIGHT_PROGRAM AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME commands COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/portable/commands.sh" $<TARGET_FILE:sootlight_program>)
endif()
if(WIN32)
  add_executable(stand_in_ffmpeg portable/stand_in_ffmpeg.c)
  target_link_options(stand_in_ffmpeg PRIVATE -municode)
endif()

# These lean on X11, Mesa and the GNU linker.
if(SOOTLIGHT_PROGRAM AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_library(scene_support STATIC support/scenes.c support/editors.c)
  target_link_libraries(scene_support PUBLIC world_support soot_app)
  target_compile_definitions(scene_support INTERFACE TEST_REFERENCES="${CMAKE_CURRENT_SOURCE_DIR}/references")
  add_c_tests(program scene_support)

  # What these expect of a picture holds on the processor too.
  set(picture_tests billows blast grooms materials passes pictures placements shadows sheets)
  if(NOT SOOTLIGHT_SANITIZE)
    list(APPEND picture_tests flicker_long sheet_colors_long)
  endif()
  foreach(name ${picture_tests})
    add_test(NAME cpu_${name} COMMAND ${CMAKE_COMMAND} -E env SOOTLIGHT_TEST_DRAW=cpu $<TARGET_FILE:test_${name}>)
    set_limits(cpu_${name})
  endforeach()

  add_library(host_support STATIC support/hosts.c)
  target_compile_definitions(host_support PUBLIC CGLM_ALL_UNALIGNED)
  target_link_libraries(host_support PUBLIC scene_support OpenGL::GL)
  add_c_tests(render host_support)

  add_subdirectory(fuzz)

  add_executable(sootlight_read "${PROJECT_SOURCE_DIR}/src/app/main.c" support/reading_eye.c)
  target_link_libraries(sootlight_read PRIVATE scene_support)
  target_link_options(sootlight_read PRIVATE
                      LINKER:--wrap=overlay_text,--wrap=overlay_use_size,--wrap=display_present)
  set_target_properties(sootlight_read PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

  add_library(forced_vsync MODULE support/forced_vsync.c)
  target_compile_definitions(forced_vsync PRIVATE _XOPEN_SOURCE=700)
  add_library(dirty_memory MODULE support/dirty_memory.c)
  target_compile_definitions(dirty_memory PRIVATE _GNU_SOURCE)
  if(SOOTLIGHT_SANITIZE)
    target_sources(sootlight_program PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/support/keep_libraries.c")
    target_sources(scene_support INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/support/keep_libraries.c")
  endif()

  file(GLOB scripts CONFIGURE_DEPENDS shell/*.sh)
  list(FILTER scripts EXCLUDE REGEX "common\\.sh$")
  foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME ${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/shell/${name}.sh"
             $<TARGET_FILE:sootlight_program> "${PROJECT_SOURCE_DIR}")
    set_limits(${name})
  endforeach()
  set_tests_properties(install PROPERTIES LABELS long)

  # With no GPU, the window would not choose OpenGL by itself.
  add_test(NAME gl_window_long COMMAND ${CMAKE_COMMAND} -E env SOOTLIGHT_TEST_DRAW=gl bash
           "${CMAKE_CURRENT_SOURCE_DIR}/shell/window.sh" $<TARGET_FILE:sootlight_program> "${PROJECT_SOURCE_DIR}")
  set_limits(gl_window_long)

  # The slowest start first, so that no core waits for them at the end.
  set_tests_properties(window window_editing PROPERTIES COST 100)
  if(NOT SOOTLIGHT_SANITIZE)
    set_tests_properties(clone_long looks_long cabin_long PROPERTIES COST 100)
  endif()

  # Holds the shaders and the calls to what we promise to need.
  get_property(all_tests DIRECTORY PROPERTY TESTS)
  set_tests_properties(${all_tests} PROPERTIES ENVIRONMENT
                       "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330;MESA_GLES_VERSION_OVERRIDE=3.0")
endif()
