"""What generated machines do, judged by compiling and running them."""
