add_library(loopback_host MODULE HostName.cpp)
# Slurm's daemons are not built with the sanitizers.
target_compile_options(loopback_host PRIVATE -fno-sanitize=all)
target_link_options(loopback_host PRIVATE -fno-sanitize=all)
set_target_properties(loopback_host PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/testplugins/loopback")
