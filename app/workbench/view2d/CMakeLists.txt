simwright_add_module(workbench_view2d WIDGETS LINK workbench_edit PRIVATE Qt6::Svg PkgConfig::Dxflib)
