simwright_add_builtin_plugin(log_nmea KIND log TYPE nmea LABEL "NMEA 0183"
    DESCRIPTION "Positions, speeds, headings, depths and wind from satellite receivers and marine instruments")
