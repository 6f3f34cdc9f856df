simwright_add_builtin_plugin(sensor_odometry KIND sensor TYPE odometry LABEL "Odometry"
    DESCRIPTION "The distance rolled and the heading, with slip and drift")
