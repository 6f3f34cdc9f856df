# It links nothing of the product, not even the SDK.
simwright_folder_sources(sources)
add_library(test_paths STATIC ${sources})
target_include_directories(test_paths PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(test_paths PUBLIC Qt6::Core)
target_precompile_headers(test_paths REUSE_FROM pch_core)
