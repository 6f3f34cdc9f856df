simwright_add_module(test_support LINK Qt6::Test)
target_compile_definitions(test_support PRIVATE
    SIMWRIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SIMWRIGHT_BUILD_DIR="${PROJECT_BINARY_DIR}")

add_library(test_main OBJECT main/CoreMain.cpp)
target_link_libraries(test_main PUBLIC test_support)
