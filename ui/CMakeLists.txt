file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(normscope_ui STATIC ${sources})
set_target_properties(normscope_ui PROPERTIES AUTOMOC ON)
target_link_libraries(normscope_ui PUBLIC normscope_core Qt6::Widgets Qt6::Svg)
target_precompile_headers(normscope_ui PRIVATE <QtWidgets>)

file(GLOB resources CONFIGURE_DEPENDS ../resources/icons/*.svg ../resources/samples/*.jpg)
qt_add_resources(normscope_ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
