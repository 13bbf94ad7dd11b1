"""Other systems, compilers and languages than C on Linux."""
