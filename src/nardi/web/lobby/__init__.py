"""What is on at the site. It draws on offers, matches and tournaments, and stores nothing itself."""
