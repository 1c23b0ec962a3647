# libsootlight, static and shared, with no name visible but those of sootlight.h.

# The parts as they were compiled, for the program and the tests, which use their helpers too.
add_library(soot_parts STATIC ${sootlight_objects})
target_include_directories(soot_parts INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(soot_parts INTERFACE m)
set_target_properties(soot_parts PROPERTIES EXCLUDE_FROM_ALL ON)

# In an archive every name that two files share is public, and would clash with a host's own
# fail() or error. So the parts are first linked into one object, in which such names can be local.
set(sealed "${PROJECT_BINARY_DIR}/sootlight${CMAKE_C_OUTPUT_EXTENSION}")
separate_arguments(machine_flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
list(FILTER machine_flags INCLUDE REGEX "^(-m|--target=)")
if(CMAKE_C_COMPILER_TARGET)
  list(APPEND machine_flags "--target=${CMAKE_C_COMPILER_TARGET}")
endif()
set(merge "${CMAKE_C_COMPILER}" ${CMAKE_C_COMPILER_ARG1} ${machine_flags} -r -nostdlib
  ${sootlight_objects} -o "${sealed}")

if(APPLE)
  set(seal COMMAND ${merge} "-Wl,-exported_symbol,_soot_*")
else()
  # On 32-bit x86, every object shares the compiler's own thunks.
  set(seal COMMAND ${merge} COMMAND "${CMAKE_OBJCOPY}" --wildcard "--keep-global-symbol=soot_*"
    "--keep-global-symbol=_soot_*" "--keep-global-symbol=__x86.get_pc_thunk.*" "${sealed}")
endif()
add_custom_command(OUTPUT "${sealed}" ${seal} DEPENDS ${sootlight_objects}
  COMMENT "Hiding the library's inner names" COMMAND_EXPAND_LISTS VERBATIM)

# Both libraries wait for this, or each would make the object at once.
add_custom_target(soot_sealed DEPENDS "${sealed}")
add_dependencies(soot_sealed soot_parts)

add_library(sootlight STATIC "${sealed}")
add_library(sootlight_shared SHARED "${sealed}")
add_library(sootlight::sootlight ALIAS sootlight)
add_library(sootlight::shared ALIAS sootlight_shared)

foreach(library sootlight sootlight_shared)
  add_dependencies(${library} soot_sealed)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME sootlight LINKER_LANGUAGE C)
  target_link_libraries(${library} PRIVATE m)

  # A folder with the one header, so that a host's own base/ or scene/ is not shadowed by ours.
  target_include_directories(${library} INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include/public>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endforeach()
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/public")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/src/sootlight.h"
  "${PROJECT_BINARY_DIR}/include/public/sootlight.h" SYMBOLIC COPY_ON_ERROR)

set_target_properties(sootlight_shared PROPERTIES EXPORT_NAME shared
  VERSION 1.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH} SOVERSION 1)
if(NOT SOOTLIGHT_INSTALL)
  set_target_properties(sootlight_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
