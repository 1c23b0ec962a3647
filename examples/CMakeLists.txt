# Builds alone, against an installed libsootlight:  cmake -S examples -B build-examples
cmake_minimum_required(VERSION 3.18)
project(sootlight_examples C)

if(NOT TARGET sootlight::sootlight)
  find_package(sootlight REQUIRED)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

file(GLOB sources CONFIGURE_DEPENDS *.c)
find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(WINDOW IMPORTED_TARGET sdl2 glew gl)
endif()
if(NOT WINDOW_FOUND)
  list(FILTER sources EXCLUDE REGEX "/opengl\\.c$")
endif()

foreach(source ${sources})
  get_filename_component(name "${source}" NAME_WE)
  add_executable(example_${name} "${source}")
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE sootlight::sootlight m)
endforeach()

if(WINDOW_FOUND)
  target_link_libraries(example_opengl PRIVATE PkgConfig::WINDOW)
endif()
