simwright_add_builtin_plugin(strategy_program_detector KIND strategy TYPE program_detector
    LABEL "Detector program" DESCRIPTION "Your own detector, in Python or any language that reads and writes JSON Lines"
    CONTRACT cardeck.detector/1 LINK strategies_program Simwright::Cardeck)
