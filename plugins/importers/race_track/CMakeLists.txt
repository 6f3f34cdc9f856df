simwright_add_builtin_plugin(importer_race_track KIND importer TYPE race_track LABEL "Race track"
    DESCRIPTION "Opens a TORCS track (.xml) or a TUM track (.csv) as a race of two laps"
    LINK racing_track)
