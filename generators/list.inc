// A line for each family: the function, in gridbench::families, that describes it.
GRIDBENCH_FAMILY(random_family)
GRIDBENCH_FAMILY(perfect_family)
GRIDBENCH_FAMILY(braided_family)
GRIDBENCH_FAMILY(rooms_family)
GRIDBENCH_FAMILY(caves_family)
GRIDBENCH_FAMILY(spiral_family)
