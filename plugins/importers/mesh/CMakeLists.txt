simwright_add_builtin_plugin(importer_mesh KIND importer TYPE mesh LABEL "STL or OBJ mesh"
    DESCRIPTION "Opens a mesh as a test rig with a lidar that sees it"
    LINK formats site)
