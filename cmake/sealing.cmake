# How objects become a static and a shared library, with no name visible but the public ones.

# In an archive every name that two files share is public, and would clash with a host's own
# fail() or error. So the parts are first linked into one object, in which such names can be local.
#
# Makes NAME.o in the build folder and the target NAME_sealed, keeping the names that start with
# PREFIX. The rest of the arguments are the objects.
function(sootlight_seal name prefix)
  set(sealed "${PROJECT_BINARY_DIR}/${name}${CMAKE_C_OUTPUT_EXTENSION}")
  separate_arguments(machine_flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
  list(FILTER machine_flags INCLUDE REGEX "^(-m|--target=)")
  if(CMAKE_C_COMPILER_TARGET)
    list(APPEND machine_flags "--target=${CMAKE_C_COMPILER_TARGET}")
  endif()
  set(merge "${CMAKE_C_COMPILER}" ${CMAKE_C_COMPILER_ARG1} ${machine_flags} -r -nostdlib
    ${ARGN} -o "${sealed}")

  if(APPLE)
    set(seal COMMAND ${merge} "-Wl,-exported_symbol,_${prefix}*")
  else()
    # On 32-bit x86, every object shares the compiler's own thunks.
    set(seal COMMAND ${merge} COMMAND "${CMAKE_OBJCOPY}" --wildcard "--keep-global-symbol=${prefix}*"
      "--keep-global-symbol=_${prefix}*" "--keep-global-symbol=__x86.get_pc_thunk.*" "${sealed}")
  endif()
  add_custom_command(OUTPUT "${sealed}" ${seal} DEPENDS ${ARGN}
    COMMENT "Hiding the inner names of ${name}" COMMAND_EXPAND_LISTS VERBATIM)

  # All its users wait for this, or each would make the object at once.
  add_custom_target(${name}_sealed DEPENDS "${sealed}")
endfunction()

# Makes the libraries NAME and NAME_shared from that object, for the header src/NAME.h.
function(sootlight_publish name static_alias shared_alias)
  set(sealed "${PROJECT_BINARY_DIR}/${name}${CMAKE_C_OUTPUT_EXTENSION}")
  add_library(${name} STATIC "${sealed}")
  add_library(${name}_shared SHARED "${sealed}")
  add_library(sootlight::${static_alias} ALIAS ${name})
  add_library(sootlight::${shared_alias} ALIAS ${name}_shared)

  foreach(library ${name} ${name}_shared)
    add_dependencies(${library} ${name}_sealed)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C)
    target_link_libraries(${library} PRIVATE m)

    # A folder with only the headers, so that a host's own base/ or scene/ is not shadowed by ours.
    target_include_directories(${library} INTERFACE
      "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include/public>"
      "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  endforeach()
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/public")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/src/${name}.h"
    "${PROJECT_BINARY_DIR}/include/public/${name}.h" SYMBOLIC COPY_ON_ERROR)

  set_target_properties(${name} PROPERTIES EXPORT_NAME ${static_alias})
  set_target_properties(${name}_shared PROPERTIES EXPORT_NAME ${shared_alias}
    VERSION 1.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH} SOVERSION 1
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  set_target_properties(${name} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  if(NOT SOOTLIGHT_INSTALL)
    set_target_properties(${name}_shared PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()
