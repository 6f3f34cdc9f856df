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
find_package(Boost 1.74 REQUIRED)

# Merely loading the shared pagmo costs a process 33 MB. From the archive, it takes only what it uses.
find_package(pagmo 2.18 REQUIRED)
find_library(PAGMO_ARCHIVE libpagmo.a)
add_library(simwright_pagmo INTERFACE)
if(PAGMO_ARCHIVE)
    target_include_directories(simwright_pagmo SYSTEM INTERFACE
        $<TARGET_PROPERTY:Pagmo::pagmo,INTERFACE_INCLUDE_DIRECTORIES>)
    target_link_libraries(simwright_pagmo INTERFACE "${PAGMO_ARCHIVE}" Boost::serialization tbb)
else()
    target_link_libraries(simwright_pagmo INTERFACE Pagmo::pagmo)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(Dxflib REQUIRED IMPORTED_TARGET dxflib)
# Bullet's float and double builds share symbol names, so define and libraries must come from one target.
pkg_check_modules(Bullet REQUIRED IMPORTED_TARGET bullet-float64)
