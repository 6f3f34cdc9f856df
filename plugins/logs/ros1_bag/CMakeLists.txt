simwright_add_builtin_plugin(log_ros1_bag KIND log TYPE ros1_bag LABEL "ROS 1 bag"
    DESCRIPTION "The topics of a .bag file"
    LINK ros_logs)
