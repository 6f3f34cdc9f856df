simwright_add_builtin_plugin(sensor_contact KIND sensor TYPE contact LABEL "Contact sensor"
    DESCRIPTION "A bumper: whether its carrier or a pad touches something, and what" LINK sensors_body_filter)
