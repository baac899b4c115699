version = "1.11.7"
