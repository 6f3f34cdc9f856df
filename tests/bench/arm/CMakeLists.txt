simwright_add_benchmark(bench_arm LINK armlab_figure test_arms)

# The peer is optional: without it the benchmark prints its own figures alone.
find_library(KDL_LIBRARY orocos-kdl)
if(KDL_LIBRARY)
    target_link_libraries(bench_arm PRIVATE ${KDL_LIBRARY} Eigen3::Eigen)
    set_source_files_properties(KdlSolver.cpp PROPERTIES COMPILE_DEFINITIONS SIMWRIGHT_HAS_KDL)
endif()
