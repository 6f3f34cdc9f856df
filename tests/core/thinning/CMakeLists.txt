simwright_add_tests(test_thinning LINK core_study_search test_host
    NEEDS simwright-cli world_rig world_cardeck sensor_ultrasonic log_table strategy_fusion_detector
          strategy_threshold_detector strategy_cargo_planner strategy_lane_control)
