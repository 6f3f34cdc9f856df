simwright_add_builtin_plugin(sensor_depth_camera KIND sensor TYPE depth_camera LABEL "Depth camera"
    DESCRIPTION "An image of the depth of each pixel")
