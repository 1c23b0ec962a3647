# stb is headers alone on most systems, so the program compiles the parts that it uses. The renderer has
# its own copy.
foreach(part image image_write rect_pack truetype)
  string(TOUPPER ${part} name)
  file(CONFIGURE OUTPUT stb_${part}.c CONTENT "#define STB_${name}_IMPLEMENTATION\n#include <stb_${part}.h>\n")
  list(APPEND sources "${CMAKE_CURRENT_BINARY_DIR}/stb_${part}.c")
endforeach()
add_library(soot_stb STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(soot_stb SYSTEM PUBLIC ${STB_INCLUDE_DIRS})
target_compile_options(soot_stb PRIVATE -w -O2 -fno-sanitize=all)
target_link_libraries(soot_stb INTERFACE m)
