simwright_add_builtin_plugin(importer_race_set KIND importer TYPE race_set LABEL "TTI race set"
    DESCRIPTION "Opens a race set of the TORCS Training Interface, with its early stop"
    LINK racing_track)
