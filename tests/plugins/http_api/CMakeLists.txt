simwright_add_tests(test_http_api LINK test_host workbench_model Qt6::Network yaml-cpp NEEDS simwright-cli plugins)
