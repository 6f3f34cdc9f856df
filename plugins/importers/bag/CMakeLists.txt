simwright_add_builtin_plugin(importer_bag KIND importer TYPE bag LABEL "ROS bag"
    DESCRIPTION "Compares a simulated lidar with a bag's scans, in a ROS map or one built from its other scans"
    LINK replay ros_logs)
