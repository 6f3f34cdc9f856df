simwright_add_plugin_part(armlab_kinematics Simwright::Armlab)
target_link_libraries(armlab_kinematics PRIVATE Eigen3::Eigen)
