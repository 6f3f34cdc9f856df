find_library(ASSIMP_LIBRARY assimp REQUIRED)
simwright_add_plugin_part(armlab_figure armlab_kinematics formats ${ASSIMP_LIBRARY})
