# Also built in the tree, so that lint covers it and other tests can load it.
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/height_sensor" example)
set_target_properties(example_sensor PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/testplugins/example")

simwright_add_tests(test_sdk_example NEEDS simwright-cli world_rig)
target_compile_definitions(test_sdk_example PRIVATE
    CMAKE_COMMAND="${CMAKE_COMMAND}" CMAKE_GENERATOR="${CMAKE_GENERATOR}")
