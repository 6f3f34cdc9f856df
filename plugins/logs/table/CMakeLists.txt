simwright_add_builtin_plugin(log_table KIND log TYPE table LABEL "Table"
    DESCRIPTION "CSV and other delimited text, serial captures, JSON Lines and .xlsx sheets"
    LINK FastFloat::fast_float ZLIB::ZLIB)
