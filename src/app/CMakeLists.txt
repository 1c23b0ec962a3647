# The widgets cannot include anything that knows of scenes.
file(GLOB widgets CONFIGURE_DEPENDS ui/*.c)
add_library(soot_ui STATIC ${widgets})
sootlight_may_include(soot_ui base param image overlay app)
target_compile_definitions(soot_ui PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(soot_ui PUBLIC soot_overlay PkgConfig::SDL2)

# Everything else but main() is a library, so that the tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/main.c" ${widgets})
add_library(soot_app STATIC ${sources})
sootlight_may_include(soot_app base param image system scene overlay stage app)
target_compile_definitions(soot_app PRIVATE _XOPEN_SOURCE=700 SOOTLIGHT_BUILD="$<CONFIG>")
target_link_libraries(soot_app PUBLIC soot_ui soot_stage PkgConfig::SDL2 PkgConfig::CJSON)

add_executable(sootlight_program main.c)
sootlight_may_include(sootlight_program base param image system scene overlay stage app)
set_target_properties(sootlight_program PROPERTIES OUTPUT_NAME sootlight)
target_link_libraries(sootlight_program PRIVATE soot_app)
if(WIN32)
  enable_language(RC)
  target_sources(sootlight_program PRIVATE "${PROJECT_SOURCE_DIR}/packaging/windows.rc")
  target_include_directories(sootlight_program PRIVATE "${PROJECT_SOURCE_DIR}/packaging")
endif()
