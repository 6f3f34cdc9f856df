simwright_add_plugin_part(racing_track Simwright::Racing)
