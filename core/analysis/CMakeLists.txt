simwright_add_module(core_analysis LINK core_signals PRIVATE Eigen3::Eigen)
