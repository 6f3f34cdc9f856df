simwright_add_plugin_part(racing_torcs Simwright::Racing racing_scr racing_track ${CMAKE_DL_LIBS})
