"""The JSON routes and the sockets."""
