simwright_add_plugin(own_ranger KIND sensor TYPE own_ranger SOURCES ranger/OwnRanger.cpp)
set_target_properties(own_ranger PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/own_ranger")
simwright_add_tests(test_calibration LINK core_calibration test_host
    NEEDS simwright-cli own_ranger world_rig log_table sensor_gps sensor_imu sensor_lidar sensor_tof sensor_ultrasonic)
