"""What the printers of all back ends share."""
