// A line for each solver of `route` and `distance`: the function, in gridbench::maze, that describes it.
