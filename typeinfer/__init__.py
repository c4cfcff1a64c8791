"""Internal: dtypes, promotion, symbolic sizes, shapes, the primitives' type rules and the types of joins."""
