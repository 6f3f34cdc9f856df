simwright_add_benchmark(bench_csv NEEDS simwright-cli log_table)
