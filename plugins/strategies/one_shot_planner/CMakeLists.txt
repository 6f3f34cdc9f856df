simwright_add_subfolders()
simwright_add_builtin_plugin(strategy_one_shot_planner KIND strategy TYPE one_shot_planner LABEL "One-shot planner"
    DESCRIPTION "Plans all paths of a one-shot problem at once with LaCAM, and then shortens them"
    CONTRACT warehouse.planner/1 LINK one_shot_solver)
