# Strategies that repeat a contest's result file.
simwright_add_plugin(replay_planner KIND strategy TYPE replay_planner CONTRACT warehouse.planner/1
    SOURCES ReplayPlanner.cpp)
simwright_add_plugin(replay_assigner KIND strategy TYPE replay_assigner CONTRACT warehouse.assigner/1
    SOURCES ReplayAssigner.cpp)
foreach(target replay_planner replay_assigner)
    target_link_libraries(${target} PRIVATE Simwright::Warehouse)
    target_precompile_headers(${target} REUSE_FROM pch_core)
    set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/testplugins/replay")
endforeach()
