"""What the browser can ask for, with a module for each of its views."""
