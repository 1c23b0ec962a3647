file(GLOB sources CONFIGURE_DEPENDS *.c)
sootlight_library_part(soot_base INCLUDES base SOURCES ${sources})
