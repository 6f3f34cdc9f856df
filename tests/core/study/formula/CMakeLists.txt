simwright_add_plugin(formula_world KIND world TYPE formula SOURCES FormulaWorld.cpp)
target_precompile_headers(formula_world REUSE_FROM pch_core)
set_target_properties(formula_world PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/testplugins/formula")
