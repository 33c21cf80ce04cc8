"""Series between any two programs that speak the Gomocup protocol."""
