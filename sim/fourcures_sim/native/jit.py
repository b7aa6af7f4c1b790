"""The decorators that compile functions.

numba optimizes every function, and emits machine code for it, once for itself and again for each
caller above it. `compiled` functions are only translated; LLVM then sees the whole program once,
at an `entry_point`. That halves the time to compile.
"""

import contextlib
import functools
import hashlib
import pickle
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba import extending, types
from numba.core import caching, codegen, compiler, registry
from numba.core.typing import templates
from numba.np import arrayobj

from ..cache import CodeCache

F = TypeVar("F", bound=Callable[..., Any])


class _LinkOnlyLibrary(codegen.JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def compiled(function: F) -> F:
    """Let compiled code call this function.

    Numbers are always passed as 64 bits, and no index counts from the end.
    """
    return _register(function, inline=False)


def inlined(function: F) -> F:
    """As `compiled`, for a hot function that LLVM would think too large to inline."""
    return _register(function, inline=True)


class _ContentLocator(caching.UserProvidedCacheLocator):
    """Files an entry point under its source's hash, where numba would use the source's place."""

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return hashlib.sha256(Path(py_file).read_bytes()).hexdigest()[:20]


class _CheckedFiles(caching.IndexDataCacheFile):
    """A damaged file counts as missing, so its function is compiled and saved again."""

    def _load_index(self) -> Any:
        with contextlib.suppress(Exception):  # a damaged pickle fails in many ways
            return super()._load_index()
        return {}

    def _save_data(self, name: str, data: Any) -> None:
        """zlib is for its checksum: damaged machine code would load, and crash."""
        with self._open_for_write(self._data_path(name)) as file:
            file.write(zlib.compress(self._dump(data), 1))

    def _load_data(self, name: str) -> Any:
        with contextlib.suppress(zlib.error):
            return pickle.loads(zlib.decompress(Path(self._data_path(name)).read_bytes()))
        return None


def entry_point(cache: CodeCache) -> Callable[[F], F]:
    """Compile a function that Python calls. The cache must cover all that the function calls."""

    def decorate(function: F) -> F:
        config = numba.config
        usual = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
        config.CACHE_DIR = str(cache.folder)
        config.CACHE_LOCATOR_CLASSES = f"{__name__}.{_ContentLocator.__name__}"
        try:
            # Nothing is allocated, so reference counting (nrt), which would cost more than the
            # work itself, is left out.
            jit = numba.njit(
                cache=True, nogil=True, _nrt=False, no_cfunc_wrapper=True, error_model="numpy"
            )
            entry = jit(function)
            entry._cache._cache_file.__class__ = _CheckedFiles
            return cast(F, entry)
        finally:
            config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = usual

    return decorate


def prepare(entry: Any, *records: Any) -> None:
    """Compile or load an entry point for arguments of these record classes, without calling it."""
    entry.compile(tuple(numba.from_dtype(record.dtype) for record in records))


def primitive(define: Callable[..., Any]) -> Any:
    """Define an operation directly in LLVM's terms; `define` returns a signature and an emitter."""
    return extending.intrinsic(prefer_literal=True)(define)


def _register(function: F, inline: bool) -> F:
    class Typing(templates.AbstractTemplate):
        key = function

        def generic(self, arguments: Any, keywords: Any) -> Any:
            return _translate(function, tuple(map(_widened, arguments)), inline).signature

    def emit_call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        translated = _translate(function, signature.args, inline)
        context.add_linking_libs([translated.library])
        return context.call_internal(builder, translated.fndesc, signature, values)

    templates.infer_global(function, types.Function(Typing))
    extending.lower_builtin(function, types.VarArg(types.Any))(emit_call)
    return function


def _widened(kind: Any) -> Any:
    if isinstance(kind, types.Integer):
        return types.int64
    return types.float64 if isinstance(kind, types.Float) else types.unliteral(kind)


@functools.cache
def _translate(function: Callable[..., Any], arguments: Any, inline: bool) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model, flags.forceinline = False, "numpy", inline
    target = registry.cpu_target
    library = _LinkOnlyLibrary(target.target_context.codegen(), function.__qualname__)
    contexts = target.typing_context, target.target_context
    with _indices_as_given():
        return compiler.compile_extra(*contexts, function, arguments, None, flags, {}, library)


@contextlib.contextmanager
def _indices_as_given() -> Iterator[None]:
    """Leave out the test for a negative index. numba's lock keeps others' code from compiling."""

    def as_given(context: Any, builder: Any, kind: Any, index: Any, size: Any) -> Any:
        return context.cast(builder, index, kind, types.intp)

    usual, arrayobj.fix_integer_index = arrayobj.fix_integer_index, as_given
    try:
        yield
    finally:
        arrayobj.fix_integer_index = usual
