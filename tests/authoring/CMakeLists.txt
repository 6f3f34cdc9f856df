# The test builds these outside the tree. They are declared here so that lint knows their flags.
foreach(example pir_sensor inductive_loop doppler_radar)
    add_subdirectory("${PROJECT_SOURCE_DIR}/examples/${example}" ${example} EXCLUDE_FROM_ALL)
endforeach()

simwright_add_tests(test_authoring NEEDS simwright-cli faulty_sensor plugins)
target_compile_definitions(test_authoring PRIVATE CMAKE_COMMAND="${CMAKE_COMMAND}"
    CTEST_COMMAND="${CMAKE_CTEST_COMMAND}" CMAKE_GENERATOR="${CMAKE_GENERATOR}")
