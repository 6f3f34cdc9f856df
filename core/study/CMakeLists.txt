simwright_add_module(core_study LINK core_run PRIVATE Boost::boost)
simwright_add_subfolders()
