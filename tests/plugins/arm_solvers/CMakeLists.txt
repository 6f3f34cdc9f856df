simwright_add_tests(test_arm_solvers LINK test_arms Eigen3::Eigen)
