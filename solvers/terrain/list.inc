// A line for each solver of `terrain` and `field`: the function, in gridbench::terrain, that describes it.
GRIDBENCH_SOLVER(dijkstra_solver)
GRIDBENCH_SOLVER(buckets_solver)
GRIDBENCH_SOLVER(astar_solver)
GRIDBENCH_SOLVER(auto_solver)
