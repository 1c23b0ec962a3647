# libsootlight, static and shared, with no name visible but those of sootlight.h.

# The parts as they were compiled, for the program and the tests, which use their helpers too.
add_library(soot_parts STATIC ${sootlight_objects})
target_include_directories(soot_parts INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(soot_parts INTERFACE m)
set_target_properties(soot_parts PROPERTIES EXCLUDE_FROM_ALL ON)

if(EMSCRIPTEN)
  return()
endif()
sootlight_seal(sootlight soot_ ${sootlight_objects})
add_dependencies(sootlight_sealed soot_parts)
sootlight_publish(sootlight sootlight shared)
