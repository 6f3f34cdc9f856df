simwright_add_tests(test_loading LINK test_host Simwright::Cardeck
    NEEDS strategy_cargo_planner strategy_lane_control strategy_plan_check)
