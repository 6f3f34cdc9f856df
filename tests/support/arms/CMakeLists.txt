simwright_add_module(test_arms LINK armlab_kinematics PRIVATE test_host)
foreach(method adaptive ccd dh dls fabrik genetic geometric jacobian lm neural)
    add_dependencies(test_arms strategy_${method}_solver)
endforeach()
