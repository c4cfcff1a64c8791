# Written by tools/generate_api.py. Do not edit.
from sporec.errors import (
    BundleError as BundleError,
    CompileError as CompileError,
    DTypeError as DTypeError,
    LimitError as LimitError,
    ShapeError as ShapeError,
    UnknownValueError as UnknownValueError,
)
