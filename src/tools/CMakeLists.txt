if(SOOTLIGHT_GENERATORS)
  foreach(tool embed_files make_models)
    add_executable(${tool} IMPORTED GLOBAL)
    set_target_properties(${tool} PROPERTIES IMPORTED_LOCATION "${SOOTLIGHT_GENERATORS}/${tool}")
  endforeach()
else()
  add_executable(embed_files embed_files.c)
  sootlight_may_include(embed_files)
  file(GLOB model_sources CONFIGURE_DEPENDS models/*.c)
  add_executable(make_models ${model_sources})
  sootlight_may_include(make_models base param image scene tools)
endif()

# Sprites take minutes to bake, so they are kept in assets/. `cmake --build . -t sprites` remakes them.
add_executable(make_sprites EXCLUDE_FROM_ALL make_sprites.c billows.c ground.c patterns.c sheets.c
               wisps.c)
sootlight_may_include(make_sprites base image tools)
target_link_libraries(make_sprites PRIVATE soot_stb)
add_custom_target(sprites COMMAND make_sprites "${PROJECT_SOURCE_DIR}/assets/sprites" VERBATIM)

# Models are made by every build.
set(folder "${PROJECT_BINARY_DIR}/generated/models")
file(MAKE_DIRECTORY "${folder}")
foreach(name fire_pit head torso transport airliner tank fragment cabin cabin_hull cabin_door cabin_seats
             rifle sword rocket candle torch mug chair lamp_post tree pines arch statue cliff farm
             yard poles barrier heap)
  add_custom_command(OUTPUT "${folder}/${name}.model"
                     COMMAND make_models ${name} "${folder}/${name}.model"
                     DEPENDS make_models VERBATIM)
  list(APPEND sootlight_models "${folder}/${name}.model")
endforeach()
add_custom_target(models DEPENDS ${sootlight_models})
set(sootlight_models ${sootlight_models} PARENT_SCOPE)
