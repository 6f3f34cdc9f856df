simwright_add_module(workbench_style WIDGETS PRIVATE Qt6::Svg)
file(GLOB icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg")
qt_add_resources(workbench_style icons PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${icons})
