# Builds alone, against an installed Sootlight:  cmake -S examples -B build-examples
cmake_minimum_required(VERSION 3.18)
project(sootlight_examples C)

if(NOT TARGET sootlight::sootlight)
  find_package(sootlight REQUIRED)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

function(add_example name)
  add_executable(example_${name} ${name}.c)
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE ${ARGN} m)
endfunction()

add_example(sparks sootlight::sootlight)
add_example(embedded sootlight::sootlight)

find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(SDL_WINDOW IMPORTED_TARGET sdl2 glew gl)
  pkg_check_modules(GLFW_WINDOW IMPORTED_TARGET glfw3 glew gl cglm)
endif()
if(SDL_WINDOW_FOUND)
  add_example(opengl sootlight::sootlight PkgConfig::SDL_WINDOW)
endif()
if(GLFW_WINDOW_FOUND AND TARGET sootlight::render)
  add_example(glfw sootlight::render PkgConfig::GLFW_WINDOW)
endif()
