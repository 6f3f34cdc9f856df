simwright_add_tests(test_window WIDGETS LINK workbench_shell workbench_charts workbench_panels
    NEEDS simwright simwright-cli example_sensor fixture_plugins plugins)
