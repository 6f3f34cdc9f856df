# File readers that several plugins share. Like a plugin, it sees nothing of the host but the SDK.
simwright_folder_sources(sources)
add_library(formats STATIC ${sources})
target_include_directories(formats INTERFACE ..)
target_link_libraries(formats PUBLIC Simwright::Sdk PRIVATE yaml-cpp PNG::PNG tinyobjloader::tinyobjloader_double)
target_precompile_headers(formats REUSE_FROM pch_core)
