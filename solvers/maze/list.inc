// A line for each solver of `route` and `distance`: the function, in gridbench::maze, that describes it.
GRIDBENCH_SOLVER(bfs_solver)
GRIDBENCH_SOLVER(bidirectional_solver)
GRIDBENCH_SOLVER(astar_solver)
GRIDBENCH_SOLVER(dfs_solver)
GRIDBENCH_SOLVER(jps_solver)
GRIDBENCH_SOLVER(bitset_solver)
GRIDBENCH_SOLVER(sweep_solver)
GRIDBENCH_SOLVER(auto_solver)
