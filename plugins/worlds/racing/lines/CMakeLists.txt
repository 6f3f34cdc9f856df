simwright_add_plugin_part(racing_lines Simwright::Racing)
target_link_libraries(racing_lines PRIVATE Eigen3::Eigen)
