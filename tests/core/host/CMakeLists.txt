simwright_add_tests(test_core LINK test_host Eigen3::Eigen NEEDS fixture_plugins plugins)
