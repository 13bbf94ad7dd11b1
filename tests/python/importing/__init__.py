"""Tests of `statec import`, and the means to run imported charts."""
