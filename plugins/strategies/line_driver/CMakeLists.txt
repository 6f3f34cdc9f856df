simwright_add_builtin_plugin(strategy_line_driver KIND strategy TYPE line_driver LABEL "Line driver"
    DESCRIPTION "Follows a computed racing line at the limit of grip, and passes slower cars"
    CONTRACT racing.driver/1 LINK racing_lines)
