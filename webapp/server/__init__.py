"""The built-in web server: uvicorn, its adapter and the middleware."""
