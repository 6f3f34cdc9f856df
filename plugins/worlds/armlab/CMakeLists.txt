simwright_add_contracts(Armlab)
simwright_add_subfolders()

simwright_add_builtin_plugin(world_armlab KIND world TYPE armlab LABEL "Arm lab"
    DESCRIPTION "Inverse kinematics solvers on drawn figures and real arms, side by side"
    LINK armlab_results armlab_targets armlab_tools)
