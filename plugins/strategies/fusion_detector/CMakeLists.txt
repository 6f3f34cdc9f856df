simwright_add_builtin_plugin(strategy_fusion_detector KIND strategy TYPE fusion_detector LABEL "Fusion detector"
    DESCRIPTION "Joins all sensors' sightings into one track for each vehicle, and flags failed sensors"
    CONTRACT cardeck.detector/1 LINK Simwright::Cardeck)
