"""Tests of statec play."""
