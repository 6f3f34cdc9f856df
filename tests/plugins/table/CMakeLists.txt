simwright_add_tests(test_table LINK test_host BZip2::BZip2 PkgConfig::Zstd Qt6::Network ZLIB::ZLIB
    NEEDS log_carmen log_nmea log_table simwright-cli)
