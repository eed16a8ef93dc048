find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(normscope ${sources})
target_compile_definitions(normscope PRIVATE NORMSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(normscope PRIVATE normscope_ui CLI11::CLI11 OpenImageIO::OpenImageIO)

# Libraries outside the system's folders, such as conda's, must still be found after installation.
set_target_properties(normscope PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS normscope COMPONENT program)
install(FILES ../resources/normscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT program)
install(FILES ../resources/icons/normscope.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT program)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/normscope COMPONENT program)
install(FILES ../README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/normscope COMPONENT program)
