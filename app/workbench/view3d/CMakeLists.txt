simwright_add_module(workbench_view3d WIDGETS LINK workbench_edit PRIVATE Qt6::3DCore Qt6::3DRender)
file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/shaders/*")
qt_add_resources(workbench_view3d shaders PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${shaders})
