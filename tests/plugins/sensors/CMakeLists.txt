simwright_add_tests(test_sensors LINK test_host
    NEEDS plugins)
