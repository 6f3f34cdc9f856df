simwright_add_module(core_calibration LINK core_run PRIVATE Eigen3::Eigen)
