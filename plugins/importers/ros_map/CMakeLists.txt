simwright_add_builtin_plugin(importer_ros_map KIND importer TYPE ros_map LABEL "ROS map"
    DESCRIPTION "Opens a ROS occupancy map as a test rig with a lidar in it, or as a warehouse"
    LINK formats site)
