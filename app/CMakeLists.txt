find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(normscope ${sources})
target_compile_definitions(normscope PRIVATE NORMSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(normscope PRIVATE normscope_ui CLI11::CLI11)
