simwright_add_tests(test_cardeck LINK test_host cardeck_site
    NEEDS world_cardeck sensor_ultrasonic strategy_fusion_detector)
