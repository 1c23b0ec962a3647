file(GLOB sources CONFIGURE_DEPENDS *.c)
sootlight_objects(soot_image INCLUDES base param image SOURCES ${sources})
target_include_directories(soot_image SYSTEM PRIVATE ${STB_INCLUDE_DIRS})
