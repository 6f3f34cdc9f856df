simwright_add_builtin_plugin(strategy_per_order_assigner KIND strategy TYPE per_order_assigner
    LABEL "Per order" DESCRIPTION "One robot fetches all the items of an order"
    CONTRACT warehouse.assigner/1 LINK strategies_assigning)
