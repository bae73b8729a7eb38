"""Who I am across the site: my name, my account, where it is my turn, and my data."""
