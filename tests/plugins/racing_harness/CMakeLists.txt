simwright_add_tests(test_racing_harness LINK test_host racing_harness
    NEEDS simwright-cli world_racing strategy_simple_driver importer_race_set importer_race_track log_table
    sensor_gps sensor_lidar)
