simwright_add_plugin_part(replay)
target_include_directories(replay INTERFACE ..)
