extends: iterative
