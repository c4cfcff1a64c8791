"""The tokens that MindSpore 1.x code gives to `depend`, to order effects. Here they are always in order."""

U, IO = "U", "IO"
