simwright_add_tests(test_charts WIDGETS LINK workbench_calibrate workbench_compare test_host
    NEEDS world_rig sensor_ultrasonic sensor_lidar sensor_imu log_table)
