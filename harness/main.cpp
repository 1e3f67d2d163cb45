#include "gridbench/gridbench.hpp"

int main(int argc, char** argv) { return gridbench::main(argc, argv); }
