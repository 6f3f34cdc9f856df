simwright_add_builtin_plugin(world_rig KIND world TYPE rig LABEL "Test rig"
    DESCRIPTION "A test bench of solids, walls, meshes and maps, which stand or move"
    LINK formats)
