file(GLOB sources CONFIGURE_DEPENDS *.c)
sootlight_library_part(soot_param INCLUDES base param SOURCES ${sources})
