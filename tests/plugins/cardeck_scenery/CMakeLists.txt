simwright_add_tests(test_cardeck_scenery LINK test_host cardeck_scenery cardeck_tools
    NEEDS world_cardeck sensor_ultrasonic)
