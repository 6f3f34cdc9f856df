simwright_add_tests(test_study_cli LINK Qt6::Network NEEDS simwright-cli formula_world loopback_host plugins)
