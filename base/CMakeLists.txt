gridbench_add_library(gridbench_base moderate UNITS .)
