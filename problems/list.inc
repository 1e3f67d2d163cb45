// The built-in problems, in the order of Problem::Kind. Each function is defined in the folder of that name.
GRIDBENCH_PROBLEM(define_route)
GRIDBENCH_PROBLEM(define_distance)
GRIDBENCH_PROBLEM(define_escape)
GRIDBENCH_PROBLEM(define_octile)
