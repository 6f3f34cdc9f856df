simwright_add_module(core_record LINK core_signals PRIVATE SQLite::SQLite3 PkgConfig::Zstd)
