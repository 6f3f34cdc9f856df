simwright_add_module(core_scene PRIVATE embree PkgConfig::Bullet)
