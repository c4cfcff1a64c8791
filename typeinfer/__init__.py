"""Internal: dtypes, promotion, symbolic sizes and broadcasting."""
