simwright_add_benchmark(bench_rays LINK core_scene PkgConfig::Bullet)
