simwright_add_tests(test_bags
    LINK test_host BZip2::BZip2 PkgConfig::Lz4 PkgConfig::Zstd SQLite::SQLite3 ZLIB::ZLIB
    NEEDS simwright-cli log_mcap log_ros1_bag log_ros2_bag importer_bag world_rig sensor_lidar)
