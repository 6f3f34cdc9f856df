simwright_add_builtin_plugin(sensor_encoder KIND sensor TYPE encoder LABEL "Joint encoder"
    DESCRIPTION "A joint's angle or travel, with resolution and backlash")
