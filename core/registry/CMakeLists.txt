simwright_add_module(core_registry)
target_compile_definitions(core_registry PRIVATE SIMWRIGHT_PLUGIN_DIR="${SIMWRIGHT_PLUGIN_DIR}")
