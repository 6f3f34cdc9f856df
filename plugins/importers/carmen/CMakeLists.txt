simwright_add_builtin_plugin(importer_carmen KIND importer TYPE carmen LABEL "CARMEN log"
    DESCRIPTION "Compares a simulated lidar with a robot's real scans, in a map built from its other scans"
    LINK formats replay)
