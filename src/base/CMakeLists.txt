sootlight_library_part(soot_base INCLUDES base
  SOURCES blackbody.c error.c maths.c memory.c noise.c sort.c tasks.c)
