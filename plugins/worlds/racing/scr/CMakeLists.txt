# Free of Qt, because the bridge takes it into TORCS's process.
simwright_folder_sources(sources)
add_library(racing_scr STATIC ${sources})
target_include_directories(racing_scr PUBLIC ../.. ../include)
