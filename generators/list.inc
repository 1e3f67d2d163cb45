// A line for each family: the function, in gridbench::families, that describes it.
