simwright_add_builtin_plugin(sensor_imu KIND sensor TYPE imu LABEL "IMU"
    DESCRIPTION "Specific force and angular rate at its mount, with white noise and a walking bias")
