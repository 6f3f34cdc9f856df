# Known to the tree, so that lint covers it. A test builds it against an install.
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/race_optimiser" example EXCLUDE_FROM_ALL)

simwright_add_tests(test_racing_scr LINK racing_tools racing_torcs race_set
    NEEDS simwright-cli world_racing strategy_scr_client strategy_simple_driver)
if(TARGET simwright_bridge)
    add_dependencies(test_racing_scr simwright_bridge)
endif()
target_compile_definitions(test_racing_scr PRIVATE
    CMAKE_COMMAND="${CMAKE_COMMAND}" CMAKE_GENERATOR="${CMAKE_GENERATOR}")
