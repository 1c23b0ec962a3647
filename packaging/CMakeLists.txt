# What `cmake --install` installs, and the packages that `cpack` makes of it.
include(CMakePackageConfigHelpers)

# ---- The libraries

set(cmake_folder "${CMAKE_INSTALL_LIBDIR}/cmake/sootlight")
foreach(library sootlight sootlight_render)
  if(TARGET ${library})
    install(TARGETS ${library} ${library}_shared EXPORT sootlight)
    install(FILES "${PROJECT_SOURCE_DIR}/src/${library}.h" TYPE INCLUDE)

    # The paths start from the file's own folder, so that the tarball works wherever it is unpacked.
    file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
      "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    string(REPLACE _ - package ${library})
    configure_file(${package}.pc.in ${package}.pc @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${package}.pc"
      DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
  endif()
endforeach()
if(TARGET sootlight_render_shared AND UNIX AND NOT APPLE)
  set_target_properties(sootlight_render_shared PROPERTIES INSTALL_RPATH "$ORIGIN")
endif()

install(EXPORT sootlight NAMESPACE sootlight:: FILE sootlight-config.cmake
  DESTINATION "${cmake_folder}")

write_basic_package_version_file(sootlight-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sootlight-config-version.cmake"
  DESTINATION "${cmake_folder}")

install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC RENAME copyright)

# ---- The program

if(SOOTLIGHT_PROGRAM AND UNIX)
  add_executable(fill_template fill_template.c)
  sootlight_may_include(fill_template base param image system scene stage app)
  target_link_libraries(fill_template PRIVATE soot_app)

  foreach(name sootlight.1 sootlight.bash)
    add_custom_command(OUTPUT ${name}
      COMMAND fill_template "${CMAKE_CURRENT_SOURCE_DIR}/${name}.in" ${name}
      DEPENDS fill_template ${name}.in VERBATIM)
  endforeach()
  add_custom_target(manual_and_completion ALL DEPENDS sootlight.1 sootlight.bash)

  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sootlight.1"
    DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sootlight.bash" RENAME sootlight
    DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  install(FILES sootlight.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
  install(FILES sootlight.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
endif()

if(SOOTLIGHT_PROGRAM)
  install(TARGETS sootlight_program)
  install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CHANGELOG.md" TYPE DOC)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" "${PROJECT_SOURCE_DIR}/examples"
    "${PROJECT_SOURCE_DIR}/shaders" TYPE DOC)
  install(DIRECTORY "${PROJECT_SOURCE_DIR}/assets/" DESTINATION "${CMAKE_INSTALL_DOCDIR}/assets"
    FILES_MATCHING PATTERN "*.soot" PATTERN "*.scene" PATTERN "*.txt" PATTERN "sprites" EXCLUDE PATTERN "thumbnails" EXCLUDE)

  # The font is compiled in, and its licence asks to go with every copy.
  find_file(SOOTLIGHT_FONT_LICENSE NAMES copyright LICENSE NO_DEFAULT_PATH
    PATHS /usr/share/doc/fonts-dejavu-core /usr/share/licenses/dejavu-sans-mono-fonts
      /usr/share/licenses/ttf-dejavu)
  if(SOOTLIGHT_FONT AND SOOTLIGHT_FONT_LICENSE)
    install(FILES "${SOOTLIGHT_FONT_LICENSE}" TYPE DOC RENAME copyright-of-font)
  endif()
endif()

# ---- Packages

if(sootlight_is_top_level)
  set(CPACK_GENERATOR TGZ)
  find_program(SOOTLIGHT_SHLIBDEPS dpkg-shlibdeps)
  if(SOOTLIGHT_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
  endif()

  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_PACKAGE_FILE_NAME
    "sootlight-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
  set(CPACK_PACKAGE_CONTACT "The Sootlight project" CACHE STRING "The packages' maintainer")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_SOURCE_GENERATOR "")

  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A program to watch, tune, bake and benchmark fire, smoke, explosions and hair,\nand the C library that simulates them.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

  # These are loaded or started at run time, where dpkg-shlibdeps cannot see them.
  if(SOOTLIGHT_PROGRAM)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1-mesa-dri")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
  endif()
  include(CPack)
endif()
