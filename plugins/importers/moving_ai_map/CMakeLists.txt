simwright_add_builtin_plugin(importer_moving_ai_map KIND importer TYPE moving_ai_map LABEL "Moving AI map"
    DESCRIPTION "Opens a bare .map file as a warehouse with shelves, robots and orders"
    LINK formats site)
