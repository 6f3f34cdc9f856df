simwright_add_builtin_plugin(sensor_proximity KIND sensor TYPE proximity LABEL "Proximity sensor"
    DESCRIPTION "The bodies within a radius, with their distances and bearings" LINK sensors_body_filter)
