simwright_add_plugin(faulty_sensor KIND sensor TYPE faulty SOURCES FaultySensor.cpp)
target_precompile_headers(faulty_sensor REUSE_FROM pch_core)
set_target_properties(faulty_sensor PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/testplugins/faulty")
