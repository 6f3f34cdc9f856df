simwright_add_builtin_plugin(log_ros2_bag KIND log TYPE ros2_bag LABEL "ROS 2 bag"
    DESCRIPTION "The topics of a .db3 file, or of all the files that a metadata.yaml names"
    LINK ros_logs)
