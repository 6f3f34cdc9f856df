simwright_add_tests(test_rig LINK test_host formats PNG::PNG
    NEEDS world_rig log_carmen log_table importer_carmen importer_mesh importer_ros_map sensor_lidar sensor_ultrasonic)
