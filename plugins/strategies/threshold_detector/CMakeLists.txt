simwright_add_builtin_plugin(strategy_threshold_detector KIND strategy TYPE threshold_detector
    LABEL "Threshold detector" DESCRIPTION "A baseline that takes each sensor by itself, with fixed thresholds"
    CONTRACT cardeck.detector/1 LINK Simwright::Cardeck)
