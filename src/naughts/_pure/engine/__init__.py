"""The search that finds a good move, on any grid."""
