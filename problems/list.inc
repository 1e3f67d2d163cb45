// The built-in problems, in the order of Problem::Kind. Each function is defined in the file of that name.
GRIDBENCH_PROBLEM(define_route)
GRIDBENCH_PROBLEM(define_distance)
GRIDBENCH_PROBLEM(define_escape)
GRIDBENCH_PROBLEM(define_octile)
GRIDBENCH_PROBLEM(define_terrain)
GRIDBENCH_PROBLEM(define_field)
