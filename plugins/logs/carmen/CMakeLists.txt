simwright_add_builtin_plugin(log_carmen KIND log TYPE carmen LABEL "CARMEN log"
    DESCRIPTION "Laser scans, poses and odometry from the CARMEN robot toolkit"
    LINK formats)
