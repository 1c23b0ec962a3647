sootlight_library_part(soot_param INCLUDES base param
  SOURCES curve.c document.c number.c text.c value_format.c value_parse.c words.c)
