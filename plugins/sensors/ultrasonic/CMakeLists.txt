simwright_add_builtin_plugin(sensor_ultrasonic KIND sensor TYPE ultrasonic LABEL "Ultrasonic ranger"
    DESCRIPTION "The distance to the nearest surface in a wide beam, with slant echoes, air temperature and cross-talk")
