simwright_add_tests(test_warehouse_motion LINK test_host warehouse_continuous
    NEEDS sensor_contact sensor_gps sensor_lidar sensor_proximity sensor_ultrasonic strategy_astar_planner
        strategy_fleet_planner strategy_nearest_assigner strategy_per_order_assigner strategy_relay_assigner
        world_warehouse)
