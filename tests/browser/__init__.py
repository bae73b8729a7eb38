"""A package, so that the fixtures of its conftest can last for exactly these tests."""
