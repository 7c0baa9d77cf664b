"""Loads a student's file without its test code, and runs the assignment's statement in it.

huger-grade appends the call of main, with the file's path and a statement for each case.
"""
import ast
import contextlib
import os
import sys
import traceback
import types
from typing import Iterator, List, Set

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)


def names_called_in(tree: ast.AST) -> Set[str]:
    called = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    return {getattr(function, "id", "") or getattr(function, "attr", "") for function in called}


def names_that_play(module: ast.Module, statement: ast.AST) -> Set[str]:
    """The functions that would play a game or wait for a person: those of the statement, and any that call one."""
    definitions = [node for node in ast.walk(module) if isinstance(node, DEFINITIONS)]
    names = names_called_in(statement) & {node.name for node in definitions} | {"input", "readline", "mainloop"}
    while True:
        callers = {node.name for node in definitions if names_called_in(node) & names}
        if callers <= names:
            return names
        names |= callers


@contextlib.contextmanager
def without_input_or_output() -> Iterator[None]:
    """The descriptors are exchanged, and not the streams, since the student's code may keep those."""
    kept = [os.dup(0), os.dup(1)]
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(kept[0], 0)
        os.dup2(kept[1], 1)


def load(path: str, statement: ast.AST) -> types.ModuleType:
    """Other top-level code is run, since it may set up what the function needs. It may also need a skipped line."""
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    module = types.ModuleType(os.path.splitext(os.path.basename(path))[0])
    module.__file__ = path
    sys.modules.setdefault(module.__name__, module)
    sys.path.insert(0, os.path.dirname(path))
    playing = names_that_play(tree, statement)
    futures = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
    for node in tree.body:
        code = compile(ast.Module([*futures, node], []), path, "exec")
        if isinstance(node, DEFINITIONS + IMPORTS):
            exec(code, vars(module))
        elif not names_called_in(node) & playing:
            with contextlib.suppress(Exception, SystemExit):
                exec(code, vars(module))
    return module


def main(path: str, statements: List[str]) -> None:
    try:
        statement = ast.parse(statements[int(os.environ["CASE"]) - 1], "<the assignment's call>")
        with without_input_or_output():
            module = load(path, statement)
        exec(compile(statement, "<the assignment's call>", "exec"), vars(module))
    except Exception as error:
        # The student is shown only their own part of the stack.
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename in (__file__, ast.__file__, contextlib.__file__):
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)
