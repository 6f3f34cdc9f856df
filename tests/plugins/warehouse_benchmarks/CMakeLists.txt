simwright_add_tests(test_warehouse_benchmarks LINK test_host test_paths warehouse_benchmark warehouse_drive
    NEEDS replay_planner replay_assigner strategy_least_travel_assigner
    importer_robot_runners importer_moving_ai_scen)
# CMake unpacks the contest's zip files.
target_compile_definitions(test_warehouse_benchmarks PRIVATE CMAKE_COMMAND="${CMAKE_COMMAND}")
