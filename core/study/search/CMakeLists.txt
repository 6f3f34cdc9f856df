simwright_add_module(core_study_search LINK core_study PRIVATE core_study_layout Pagmo::pagmo)
