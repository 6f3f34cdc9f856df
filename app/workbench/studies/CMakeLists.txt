simwright_add_module(workbench_studies WIDGETS
    LINK workbench_shell core_study_exec core_study_report PRIVATE workbench_panels)
