// A line for each solver of `escape`: the function, in gridbench::escape, that describes it.
