simwright_add_builtin_plugin(importer_urdf KIND importer TYPE urdf LABEL "URDF robot"
    DESCRIPTION "Opens a robot in the arm lab, with a target for its hand"
    LINK armlab_figure)
