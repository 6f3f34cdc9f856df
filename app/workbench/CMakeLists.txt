simwright_add_subfolders()

add_executable(simwright main.cpp)
target_link_libraries(simwright PRIVATE workbench_authoring)
target_compile_definitions(simwright PRIVATE SIMWRIGHT_VERSION="${PROJECT_VERSION}")
target_precompile_headers(simwright REUSE_FROM pch_widgets)
install(TARGETS simwright COMPONENT workbench)
