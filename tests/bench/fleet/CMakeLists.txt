simwright_add_benchmark(bench_fleet NEEDS simwright-cli plugins)
