find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg PrintSupport OpenGL 3DCore 3DRender 3DExtras Test
             Network HttpServer)
find_package(QCustomPlotQt6 REQUIRED)
find_package(embree 3 REQUIRED)
find_package(Eigen3 3.4 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(PNG REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(Dxflib REQUIRED IMPORTED_TARGET dxflib)
# Bullet's float and double builds share symbol names, so define and libraries must come from one target.
pkg_check_modules(Bullet REQUIRED IMPORTED_TARGET bullet-float64)
