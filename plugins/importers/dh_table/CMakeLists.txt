simwright_add_builtin_plugin(importer_dh_table KIND importer TYPE dh_table LABEL "D-H table"
    DESCRIPTION "Opens a Denavit-Hartenberg table as an arm in the arm lab"
    LINK armlab_figure)
