simwright_add_builtin_plugin(importer_robot_runners KIND importer TYPE robot_runners LABEL "League of Robot Runners"
    DESCRIPTION "Runs a lifelong path-finding instance by the contest's 2023 or 2024 rules")
