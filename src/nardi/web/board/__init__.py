"""What every page with a board needs: rules, steps, and the graph of a roll's plays."""
