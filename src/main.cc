#include "cli/cli.h"

int main(int argc, char** argv) { return abide::cli::run(argc, argv); }
