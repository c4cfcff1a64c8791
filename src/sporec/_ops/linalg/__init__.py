"""Matrix products, factorizations and equations."""
