cmake_minimum_required(VERSION 3.18)
project(sootlight VERSION 0.1.0 DESCRIPTION "Real-time particle effects on the CPU" LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" sootlight_is_top_level)
option(SOOTLIGHT_PROGRAM "Build the program, which needs SDL2 and OpenGL" ${sootlight_is_top_level})
option(SOOTLIGHT_INSTALL "Add the rules that install and package it" ${sootlight_is_top_level})
option(SOOTLIGHT_TESTS "Build the tests and the examples, which need cmocka" OFF)
option(SOOTLIGHT_STRICT "Treat the compiler's warnings as errors" OFF)
set(SOOTLIGHT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(sootlight_is_top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The tests check the code's assertions as well.
if(SOOTLIGHT_TESTS)
  add_compile_options(-UNDEBUG)
endif()

include(GNUInstallDirs)
include(cmake/targets.cmake)

add_subdirectory(src/base)
add_subdirectory(src/param)
add_subdirectory(src/sim)
include(cmake/library.cmake)

if(SOOTLIGHT_PROGRAM)
  include(cmake/dependencies.cmake)
  add_subdirectory(src/tools)
  add_subdirectory(src/scene)
  add_subdirectory(src/render)
  add_subdirectory(src/app)
endif()

if(SOOTLIGHT_INSTALL)
  add_subdirectory(packaging)
endif()

if(SOOTLIGHT_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
