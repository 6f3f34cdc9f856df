simwright_add_tests(test_cardeck LINK test_host cardeck_site
    NEEDS world_cardeck sensor_ultrasonic strategy_fusion_detector
    strategy_cargo_planner strategy_lane_control strategy_plan_check)
