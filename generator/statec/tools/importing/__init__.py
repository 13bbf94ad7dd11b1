"""What every format's importer shares: a neutral `chart.Chart`, and the way from it to a spec."""
