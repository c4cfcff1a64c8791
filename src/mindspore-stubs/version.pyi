# Written by tools/generate_api.py. Do not edit.
__version__: str
