// A line for each solver of `escape`: the function, in gridbench::escape, that describes it.
GRIDBENCH_SOLVER(idastar_solver)
GRIDBENCH_SOLVER(bitset_bfs_solver)
GRIDBENCH_SOLVER(idastar_pairs_solver)
GRIDBENCH_SOLVER(idastar_triples_solver)
GRIDBENCH_SOLVER(auto_solver)
GRIDBENCH_SOLVER(beam_solver)
GRIDBENCH_SOLVER(greedy_solver)
