simwright_add_module(core_logs LINK core_record core_scenario PRIVATE BZip2::BZip2 PkgConfig::Zstd ZLIB::ZLIB)
