simwright_add_benchmark(bench_cardeck LINK test_host NEEDS simwright-cli plugins)
