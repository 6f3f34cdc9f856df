simwright_add_tests(test_racing_engine LINK racing_embedded racing_track)
target_sources(test_racing_engine PRIVATE "${PROJECT_SOURCE_DIR}/plugins/strategies/simple_driver/SimpleDriver.cpp")
