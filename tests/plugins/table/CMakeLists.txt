simwright_add_tests(test_table LINK test_host NEEDS log_table)
