simwright_add_builtin_plugin(sensor_lidar KIND sensor TYPE lidar LABEL "Lidar"
    DESCRIPTION "A laser scanner with one ring of beams or several")
