simwright_add_tests(test_cardeck_detection LINK test_host cardeck_watch
    NEEDS simwright-cli world_cardeck sensor_ultrasonic log_table strategy_fusion_detector strategy_threshold_detector
          strategy_cargo_planner strategy_lane_control strategy_plan_check)
