# What the program needs beyond the libraries. scripts/setup installs it on Debian and Ubuntu.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CGLM REQUIRED IMPORTED_TARGET cglm)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET libcjson)
if(EMSCRIPTEN)
  return()
endif()

set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL REQUIRED)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(GLEW REQUIRED IMPORTED_TARGET glew)

# On Windows, SDL would take over main(), and leave the commands with no console to print to.
foreach(property INTERFACE_COMPILE_OPTIONS INTERFACE_LINK_OPTIONS INTERFACE_LINK_LIBRARIES)
  get_property(values TARGET PkgConfig::SDL2 PROPERTY ${property})
  list(FILTER values EXCLUDE REGEX "SDL_main|SDL2main|-mwindows")
  set_property(TARGET PkgConfig::SDL2 PROPERTY ${property} ${values})
endforeach()
target_compile_definitions(PkgConfig::SDL2 INTERFACE SDL_MAIN_HANDLED)

# SDL.h would include every x86 intrinsic, which takes longer to compile than most of our files.
foreach(header IMMINTRIN MMINTRIN XMMINTRIN EMMINTRIN PMMINTRIN MM3DNOW)
  target_compile_definitions(PkgConfig::SDL2 INTERFACE SDL_DISABLE_${header}_H)
endforeach()

option(SOOTLIGHT_ASSIMP "Load users' meshes with assimp, if it is installed" ON)
if(SOOTLIGHT_ASSIMP)
  pkg_check_modules(ASSIMP IMPORTED_TARGET assimp)
endif()

find_file(SOOTLIGHT_FONT DejaVuSansMono.ttf
          PATHS /usr/share/fonts /usr/local/share/fonts "$ENV{MINGW_PREFIX}/share/fonts" "$ENV{HOME}/Library/Fonts"
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-mono-fonts TTF
          DOC "The panel's font. Without one, a small built-in font is used.")
