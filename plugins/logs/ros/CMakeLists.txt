# What the MCAP and bag readers and the bag importer share.
simwright_add_plugin_part(ros_logs BZip2::BZip2 PkgConfig::Lz4 PkgConfig::Zstd SQLite::SQLite3 yaml-cpp ZLIB::ZLIB)
target_include_directories(ros_logs INTERFACE ..)
