simwright_add_builtin_plugin(sensor_tof KIND sensor TYPE tof LABEL "Time-of-flight ranger"
    DESCRIPTION "The distance along one narrow beam, with noise and no-returns that grow with range")
