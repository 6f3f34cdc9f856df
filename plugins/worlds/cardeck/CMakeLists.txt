simwright_add_contracts(Cardeck)
simwright_add_subfolders()

simwright_add_builtin_plugin(world_cardeck KIND world TYPE cardeck LABEL "Car deck"
    DESCRIPTION "A ferry or a garage, whose drivers follow LEDs and signs under ceiling sensors"
    LINK cardeck_scenery cardeck_tools cardeck_traffic cardeck_watch)
