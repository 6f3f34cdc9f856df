simwright_add_builtin_plugin(sensor_gps KIND sensor TYPE gps LABEL "GPS"
    DESCRIPTION "Its own position, with slow drift, or the grid cell that it is in")
