simwright_add_tests(test_cli NEEDS simwright-cli fixture_plugins plugins)
