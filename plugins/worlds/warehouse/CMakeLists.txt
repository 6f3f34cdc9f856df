simwright_add_contracts(Warehouse)
simwright_add_subfolders()

simwright_add_builtin_plugin(world_warehouse KIND world TYPE warehouse LABEL "Warehouse"
    DESCRIPTION "Robots that fetch orders from shelves against deadlines, from three to ten thousand"
    LINK warehouse_benchmark warehouse_continuous warehouse_results warehouse_scenery warehouse_tools)
