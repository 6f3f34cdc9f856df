simwright_add_module(workbench_charts WIDGETS
    LINK workbench_model workbench_style PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::PrintSupport)
