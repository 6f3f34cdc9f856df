simwright_add_subfolders()
