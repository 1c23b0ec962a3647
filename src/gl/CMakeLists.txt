file(GLOB sources CONFIGURE_DEPENDS *.c)
sootlight_objects(soot_gl INCLUDES base image gl SOURCES ${sources})
