simwright_add_benchmark(bench_chart LINK workbench_charts QCustomPlotQt6::QCustomPlotQt6 Qt6::PrintSupport)
