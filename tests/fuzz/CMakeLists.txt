# libFuzzer targets, one for each of our own parsers. scripts/fuzz builds and runs them. In any other
# build they are only compiled, so that they keep up with the code.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  if(SOOTLIGHT_SANITIZE MATCHES "fuzzer")
    add_executable(fuzz_${name} ${source})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${source})
  endif()
  target_include_directories(fuzz_${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(fuzz_${name} PRIVATE _XOPEN_SOURCE=700)
  target_link_libraries(fuzz_${name} PRIVATE soot_app)
endforeach()

# Following every comparison in the numerical loops would only slow the search.
if(SOOTLIGHT_SANITIZE MATCHES "fuzzer")
  get_directory_property(numerical DIRECTORY "${PROJECT_SOURCE_DIR}/src/sim" BUILDSYSTEM_TARGETS)
  foreach(part soot_base ${numerical})
    target_compile_options(${part} PRIVATE -fno-sanitize-coverage=trace-cmp)
  endforeach()
endif()
