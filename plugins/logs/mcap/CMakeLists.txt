simwright_add_builtin_plugin(log_mcap KIND log TYPE mcap LABEL "MCAP"
    DESCRIPTION "ROS 2, ROS 1 and JSON messages in an MCAP file"
    LINK ros_logs)
