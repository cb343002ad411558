"""Prints a line for each construct in the file sys.argv[1] that would fail on OpenJudge.

OpenJudge runs pylint, and then Python 3.8. This script parses the file, and does not run it.
It imitates a few of pylint's errors, and must never reject what pylint 2.5 to 2.8 accept.
"""

from __future__ import annotations

import ast
import builtins
import functools
import importlib.util
import io
import os
import re
import sys
import tokenize
from typing import Iterator

# The names that Python 3.8 lacks, each with a hint for replacing it.
IMPLEMENT_HINT = "Write the function yourself."
MAX_HEAP_HINT = "Use the ordinary heap functions on negated values."
NEWER_NAMES = {
    "math.lcm": "Use a * b // math.gcd(a, b).",
    "math.cbrt": "Use x ** (1 / 3).",
    "math.exp2": "Use 2 ** x.",
    "math.sumprod": IMPLEMENT_HINT,
    "math.nextafter": IMPLEMENT_HINT,
    "math.ulp": IMPLEMENT_HINT,
    "functools.cache": "Use @functools.lru_cache(maxsize=None).",
    "itertools.pairwise": "Use zip(a, a[1:]).",
    "itertools.batched": "Use slices, such as a[i:i + n].",
    "heapq.heappush_max": MAX_HEAP_HINT,
    "heapq.heappop_max": MAX_HEAP_HINT,
    "heapq.heapify_max": MAX_HEAP_HINT,
    "typing.Self": "Leave the type out.",
    "typing.TypeAlias": "Leave the type out.",
    "graphlib": "Write the sort yourself.",
}
NEWER_METHODS = {
    "removeprefix": "Use startswith() and a slice.",
    "removesuffix": "Use endswith() and a slice.",
    "bit_count": 'Use bin(n).count("1").',
    "total": "Use sum(counter.values()).",
}
NEWER_KEYWORDS = {
    "builtins.zip": "strict",
    **{f"bisect.{name}{side}": "key" for name in ("bisect", "insort") for side in ("", "_left", "_right")},
}
GENERIC_TYPES = {
    *(f"builtins.{name}" for name in ("list", "dict", "set", "tuple", "frozenset", "type")),
    *(f"collections.{name}" for name in ("deque", "defaultdict", "Counter", "OrderedDict")),
    *(f"collections.abc.{name}" for name in ("Callable", "Iterable", "Iterator", "Generator", "Sequence", "Mapping")),
}
TYPES = GENERIC_TYPES | {"builtins.int", "builtins.float", "builtins.str", "builtins.bool"}
KNOWN_NAMES = {*NEWER_NAMES, *NEWER_KEYWORDS, *GENERIC_TYPES, "math.gcd"}

BUILTINS = set(dir(builtins))
FUNCTION_NODES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
VERSION_TEST_PATTERN = re.compile(r"'(version_info|hasattr|TYPE_CHECKING)'")
FALLBACK_PATTERN = re.compile(r"'(ImportError|ModuleNotFoundError|AttributeError|NameError)'")
ABSTRACT_PATTERN = re.compile(rb"(?i)abstract|abc|base|mixin|NotImplementedError")

# For each imitated pylint error, a pattern for the names that disable it in a "pylint:" comment.
REDEFINED = rb"E0102|function-redefined|basic"
UNDEFINED = rb"E0602|undefined-variable|variables"
USED_BEFORE_ASSIGNMENT = UNDEFINED + rb"|E0601|used-before-assignment"  # pylint gives either
UNSUBSCRIPTABLE = rb"E1136|unsubscriptable-object|typecheck"

findings: dict[str, int] = {}  # maps each message to the first line that it applies to


def add_finding(line: int, text: str) -> None:
    findings[text] = min(line, findings.get(text, line))


@functools.lru_cache(maxsize=None)
def collect_uses(scope: ast.AST) -> dict[str, list[ast.Name]]:
    """Maps each name to its uses in scope and its nested scopes, in source order."""
    names = [node for node in ast.walk(scope) if isinstance(node, ast.Name)]
    uses_by_name: dict[str, list[ast.Name]] = {}
    for node in sorted(names, key=lambda node: (node.lineno, node.col_offset)):
        uses_by_name.setdefault(node.id, []).append(node)
    return uses_by_name


def walk_scope(scope: ast.AST) -> Iterator[ast.AST]:
    """Yields the nodes of scope, but not those of its nested scopes."""
    stack = list(ast.iter_child_nodes(scope))
    while stack:
        node = stack.pop()
        yield node
        if not isinstance(node, (*FUNCTION_NODES, ast.ClassDef)):
            stack.extend(ast.iter_child_nodes(node))


def get_line(node: ast.AST) -> int:
    return getattr(node, "lineno", 0)


def find_stores(name: str, scope: ast.AST) -> list[ast.Name]:
    return [use for use in collect_uses(scope).get(name, []) if not isinstance(use.ctx, ast.Load)]


def get_bound_names(node: ast.AST) -> list[str]:
    """Returns the names that node binds, if it is an import, a def, a class or an except."""
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return [alias.asname or alias.name.split(".")[0] for alias in node.names]
    return [] if isinstance(node, ast.alias) else [getattr(node, "name", "")]


def find_definitions(name: str, scope: ast.AST) -> list[ast.AST]:
    return [node for node in ast.walk(scope) if name in get_bound_names(node)]


def may_assign(node: ast.AST, name: str) -> bool:
    """Returns whether pylint may treat name as assigned at every use inside node."""
    stores = find_stores(name, node)
    if isinstance(node, ast.If):
        return any(target in stores for child in node.body for target in getattr(child, "targets", []))
    if isinstance(node, (ast.For, ast.AsyncFor, ast.With)):
        return bool(stores)
    return isinstance(node, (ast.Try, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp))


def find_global_names(scope: ast.AST) -> set[str]:
    return {name for node in ast.walk(scope) if isinstance(node, ast.Global) for name in node.names}


def collect_bindings(scope: ast.AST) -> dict[str, str]:
    """Maps each name that scope binds to the qualified name that it imports, or to "" if it is user-defined."""
    imported, user_defined = {}, {}
    for node in walk_scope(scope):
        if isinstance(node, ast.Import):
            for alias in node.names:
                package = alias.name.split(".")[0]
                imported[alias.asname or package] = alias.name if alias.asname else package
        elif isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            imported["*"] = ""  # so any name may be defined
            for qualified_name in KNOWN_NAMES:
                module, _, name = qualified_name.rpartition(".")
                if module == node.module:
                    imported[name] = qualified_name
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                imported[alias.asname or alias.name] = f"{node.module}.{alias.name}"
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            user_defined[node.id] = ""
        elif isinstance(node, ast.arg):
            user_defined[node.arg] = ""
        elif not isinstance(node, ast.alias):  # a def, a class, the "as" of an except, or a name in a case
            user_defined[getattr(node, "name", getattr(node, "rest", ""))] = ""
    if isinstance(scope, ast.Module):  # a function may bind these
        user_defined.update({name: "" for name in find_global_names(scope) if name not in imported})
    return {**imported, **user_defined}


def is_stdlib_module(module: str) -> bool:
    if module == "__main__" or module in sys.builtin_module_names:  # find_spec may fail on these
        return True
    spec = importlib.util.find_spec(module)
    origin = spec and spec.origin or ""
    if origin in ("built-in", "frozen"):
        return True
    real_path = origin and os.path.realpath(origin)  # Homebrew's prefix is a symlink
    return real_path.startswith(os.path.realpath(sys.base_prefix)) and "-packages" not in real_path


def may_be_user_defined(method: str, code: bytes) -> bool:
    """Returns whether the name method occurs in code other than in a method call."""
    name = method.encode()
    code_without_calls = re.sub(rb"\.%b\s*\(|int\.%b" % (name, name), b"", code)
    return bool(re.search(rb"\b%b\b" % name, code_without_calls))


class CompatibilityChecker:
    """Adds findings for what pylint rejects or Python 3.8 lacks, in the parts of a program that are evaluated."""

    def __init__(self, tree: ast.Module, code: bytes) -> None:
        self.lines = code.splitlines(keepends=True)
        self.may_have_abstract_class = bool(ABSTRACT_PATTERN.search(code))
        self.pragmas = b"\n".join(re.findall(rb"#.*\bpylint:(.*)", code))
        self.parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
        self.scopes: list[tuple[ast.AST, dict[str, str]]] = []
        self.has_lazy_annotations = "__future__.annotations" in collect_bindings(tree).values()
        self.user_methods = {name for name in NEWER_METHODS if may_be_user_defined(name, code)}
        self.class_end_lines = {c.name: c.end_lineno or 0 for c in reversed(tree.body) if isinstance(c, ast.ClassDef)}

    def resolve_name(self, node: ast.AST) -> str:
        """Returns the qualified name that node refers to, such as math.lcm, or ""."""
        if isinstance(node, ast.Attribute):
            owner = self.resolve_name(node.value)
            return owner and f"{owner}.{node.attr}"
        if not isinstance(node, ast.Name):
            return ""
        for scope, names in reversed(self.scopes):
            is_visible = scope is self.scopes[-1][0] or not isinstance(scope, ast.ClassDef)
            if is_visible and node.id in names:
                return names[node.id]
        return f"builtins.{node.id}"

    def add_pylint_error(self, pragma_pattern: bytes, line: int, text: str) -> None:
        if not re.search(rb"(?i)\b(skip-file|all|E|%b)\b" % pragma_pattern, self.pragmas):
            add_finding(line, f"pylint makes this a Compile Error: {text}")

    def iter_ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def find_statement(self, node: ast.AST) -> ast.stmt:
        return next(ancestor for ancestor in self.iter_ancestors(node) if isinstance(ancestor, ast.stmt))

    def check_name(self, line: int, name: str) -> None:
        if name in NEWER_NAMES:
            add_finding(line, f"Python 3.8 has no {name}. {NEWER_NAMES[name]}")

    def check_module(self, line: int, module: str) -> None:
        package = module.split(".")[0]
        self.check_name(line, package)
        if package == "numpy":
            add_finding(line, "numpy is not allowed there. Use lists.")
        elif package and not is_stdlib_module(package):
            add_finding(line, f"{package} is not part of Python, so it may be missing there.")

    def visit(self, node: ast.AST) -> None:
        if isinstance(node, ast.stmt) and type(node).__name__ == "Match":
            add_finding(node.lineno, "Python 3.8 has no match statement. Use if and elif.")
        is_scope = isinstance(node, (*FUNCTION_NODES, ast.ClassDef, ast.Module))
        if is_scope:
            self.scopes.append((node, collect_bindings(node)))
            self.check_definitions(node)
        skipped = self.find_skipped_children(node)
        for annotation in (getattr(node, "annotation", None), getattr(node, "returns", None)):
            if annotation and annotation not in skipped:
                self.check_forward_references(annotation)
        getattr(self, "check_" + type(node).__name__, lambda _: None)(node)
        for child in ast.iter_child_nodes(node):
            if child not in skipped:
                self.visit(child)
        if is_scope:
            self.scopes.pop()

    def find_skipped_children(self, node: ast.AST) -> list[ast.AST | None]:
        """Returns the children of node that Python 3.8 does not evaluate, or whose errors the program handles."""
        if isinstance(node, ast.AnnAssign) and isinstance(self.scopes[-1][0], FUNCTION_NODES):
            return [node.annotation]
        if isinstance(node, (ast.If, ast.IfExp)) and VERSION_TEST_PATTERN.search(ast.dump(node.test)):
            return list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Try) and node.handlers:
            only_imports = all(isinstance(child, (ast.Import, ast.ImportFrom)) for child in node.body)
            if only_imports or any(h.type and FALLBACK_PATTERN.search(ast.dump(h.type)) for h in node.handlers):
                return list(node.body)
        if self.has_lazy_annotations:
            return [getattr(node, "annotation", None), getattr(node, "returns", None)]
        return []

    def check_forward_references(self, annotation: ast.expr) -> None:
        """Reports classes that annotation uses before their end: before 3.14, it is evaluated at definition time."""
        if any(isinstance(scope, FUNCTION_NODES) for scope, _ in self.scopes[:-1]):
            return  # a nested function may be defined after the class is complete
        for name in ast.walk(annotation):
            if isinstance(name, ast.Name) and self.class_end_lines.get(name.id, 0) >= name.lineno:
                text = f"Python 3.8 does not know the type {name.id} before its class ends. Quote it."
                add_finding(name.lineno, text)

    def check_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            self.check_module(node.lineno, alias.name)

    def check_ImportFrom(self, node: ast.ImportFrom) -> None:
        self.check_module(node.lineno, node.module or "")
        for alias in node.names:
            self.check_name(node.lineno, f"{node.module}.{alias.name}")

    def check_Name(self, node: ast.Name) -> None:
        self.check_name(node.lineno, self.resolve_name(node))
        is_defined = node.id in BUILTINS or any(node.id in names or "*" in names for _, names in self.scopes)
        if not is_defined and "__" not in node.id:
            self.add_pylint_error(UNDEFINED, node.lineno, f"{node.id} is not defined. Define it, or remove the line.")

    def check_Global(self, node: ast.Global) -> None:
        """pylint rejects a global whose first use is a read, if its first assignment is in the same function."""
        (tree, module_names), (function, _) = self.scopes[0], self.scopes[-1]
        local_nodes = set(walk_scope(function))
        for name in set(node.names) - BUILTINS:
            stores = find_stores(name, tree)
            is_outer_local = any(name in names for _, names in self.scopes[1:-1])
            has_first_store = stores and stores[0] in local_nodes
            if not has_first_store or "*" in module_names or is_outer_local or find_definitions(name, tree):
                continue
            first_use, first_store = self.find_statement(collect_uses(tree)[name][0]), self.find_statement(stores[0])
            first_uses = [use for use in collect_uses(tree)[name] if self.find_statement(use) is first_use]
            is_read = isinstance(first_use, ast.AugAssign) or any(isinstance(use.ctx, ast.Load) for use in first_uses)
            is_before_store = first_use is first_store or first_use.lineno < first_store.lineno
            is_exempt = any(may_assign(ancestor, name) for use in first_uses for ancestor in self.iter_ancestors(use))
            is_local = local_nodes.issuperset(first_uses) and not isinstance(first_store, ast.Delete)
            if is_read and is_before_store and is_local and not is_exempt:
                text = f"the global {name} is changed before it is set. Assign it above the function."
                self.add_pylint_error(USED_BEFORE_ASSIGNMENT, first_store.lineno, text)

    def find_branches(self, node: ast.AST) -> dict[ast.AST, ast.AST]:
        """Maps each if and try around node to the first child of the branch that contains node."""
        branch_starts: dict[ast.AST, ast.AST] = {}
        for child in (node, *self.iter_ancestors(node)):
            parent = self.parents.get(child)
            if isinstance(parent, (ast.If, ast.Try)):
                branch_starts[parent] = next((part[0] for part in (parent.body, parent.orelse) if child in part), child)
        return branch_starts

    def are_exclusive(self, one: ast.AST, other: ast.AST) -> bool:
        other_branches = self.find_branches(other)
        return any(other_branches.get(node, branch) is not branch for node, branch in self.find_branches(one).items())

    def is_intended_redefinition(self, definition: ast.FunctionDef | ast.ClassDef) -> bool:
        """Returns whether definition has a dummy name, or is a property setter or an overload."""
        decorators = " ".join(ast.dump(node) + self.resolve_name(node) for node in definition.decorator_list)
        is_dummy = re.match(r"_(?!_\w+__$)|dummy|ignored_|unused_", definition.name)
        return bool(is_dummy or re.search(f"'{definition.name}'|register|overload", decorators))

    def check_definitions(self, scope: ast.AST) -> None:
        seen: set[str] = set()
        for node in sorted(walk_scope(scope), key=get_line):
            if isinstance(node, ast.ImportFrom):
                seen.update(get_bound_names(node))
            elif isinstance(node, (ast.FunctionDef, ast.ClassDef)) and not self.is_intended_redefinition(node):
                if node.name in seen and not self.is_bound_in_other_branch(node, scope):
                    text = f"{node.name} is defined twice. Remove or rename one."
                    self.add_pylint_error(REDEFINED, node.lineno, text)
                seen.add(node.name)

    def is_bound_in_other_branch(self, definition: ast.FunctionDef | ast.ClassDef, scope: ast.AST) -> bool:
        """Returns whether another branch in scope binds the name before definition does, which pylint accepts."""
        others = [*find_stores(definition.name, scope), *find_definitions(definition.name, scope)]
        return any(get_line(other) < definition.lineno and self.are_exclusive(other, definition) for other in others)

    def check_Attribute(self, node: ast.Attribute) -> None:
        self.check_name(node.lineno, self.resolve_name(node))
        if self.resolve_name(node) == "builtins.int.bit_count":
            self.check_method(node)

    def check_method(self, node: ast.Attribute) -> None:
        if node.attr in NEWER_METHODS and node.attr not in self.user_methods:
            add_finding(node.lineno, f"Python 3.8 has no .{node.attr}(). {NEWER_METHODS[node.attr]}")

    def check_Call(self, node: ast.Call) -> None:
        function = self.resolve_name(node.func)
        if isinstance(node.func, ast.Attribute):
            self.check_method(node.func)
        for keyword in node.keywords:
            if keyword.arg and keyword.arg == NEWER_KEYWORDS.get(function):
                text = f"In Python 3.8, {function.split('.')[1]}() takes no {keyword.arg}=. Do without it."
                add_finding(node.lineno, text)
        if function == "math.gcd" and len(node.args) > 2:
            add_finding(node.lineno, "In Python 3.8, math.gcd() takes only two numbers. Use gcd(gcd(a, b), c).")

    def check_Subscript(self, node: ast.Subscript) -> None:
        if self.resolve_name(node.value) in GENERIC_TYPES:
            name = self.resolve_name(node.value).split(".")[-1]
            add_finding(node.lineno, f"Python 3.8 does not take {name}[...] as a type. Write just {name}.")

    def check_AnnAssign(self, node: ast.AnnAssign) -> None:
        """Python ignores a local variable's annotation. pylint checks it, unless the class may be abstract."""
        classes = [scope for scope, _ in self.scopes if isinstance(scope, ast.ClassDef)]
        is_exempt = self.has_lazy_annotations or any(c.bases or self.may_have_abstract_class for c in classes)
        if is_exempt or not isinstance(self.scopes[-1][0], FUNCTION_NODES):
            return
        for child in ast.walk(node.annotation):
            if isinstance(child, ast.Subscript) and self.resolve_name(child.value) in GENERIC_TYPES:
                name = self.resolve_name(child.value).split(".")[-1]
                if not find_stores(name, self.scopes[0][0]):  # otherwise pylint may fail to infer its type
                    text = f"{name}[...] is no type there. Write just {name}."
                    self.add_pylint_error(UNSUBSCRIPTABLE, child.lineno, text)

    def check_BinOp(self, node: ast.BinOp) -> None:
        if not isinstance(node.op, ast.BitOr):
            return
        operands = (node.left, node.right)
        # Both operands must be dicts, because Python 3.8 accepts a.keys() | {...}.
        if all(isinstance(operand, (ast.Dict, ast.DictComp)) for operand in operands):
            add_finding(node.lineno, "Python 3.8 cannot join dicts with |. Use {**a, **b}.")
        for operand in operands:
            if self.resolve_name(operand) in TYPES or isinstance(operand, ast.Constant) and operand.value is None:
                add_finding(node.lineno, "Python 3.8 cannot join types with |. Leave the type out.")

    def check_With(self, node: ast.With) -> None:
        last = node.items[-1].optional_vars
        if last and last.end_lineno:
            before = self.lines[last.lineno - 1][: last.col_offset]
            after = b"".join(self.lines[last.end_lineno - 1 :])[last.end_col_offset :]
            if before.rstrip().endswith(b"as") and after.lstrip(b", \t\r\n").startswith(b")"):
                add_finding(node.lineno, "Python 3.8 takes no brackets around the items of a with. Remove them.")


def check_other_syntax(code: bytes) -> None:
    try:
        ast.parse(code, feature_version=(3, 8))
    except SyntaxError as error:
        if not re.match("Pattern matching|Parenthesized context", error.msg):  # CompatibilityChecker reports these
            add_finding(error.lineno or 1, "Python 3.8 does not have this syntax. Write it in an older way.")


def check_f_strings(code: bytes) -> None:
    """Since 3.12, an f-string's braces may contain its quote or a line break. Only the tokens of code show that."""
    quotes: list[str] = []
    for token in tokenize.tokenize(io.BytesIO(code).readline):
        kind, line = tokenize.tok_name[token.type], token.start[0]
        if quotes and kind in ("STRING", "FSTRING_START") and any(end in token.string for end in quotes + ["\\"]):
            text = "In Python 3.8, an f-string's {} cannot hold its own quote or a backslash. Use a variable."
            add_finding(line, text)
        if quotes and (kind == "COMMENT" or kind == "NL" and len(quotes[0]) == 1):
            add_finding(line, "In Python 3.8, an f-string's {} cannot hold a comment or a line break. Use a variable.")
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
        elif kind == "FSTRING_END":
            quotes.pop()


def main(path: str) -> None:
    with open(path, "rb") as file:
        code = file.read()
    sys.setrecursionlimit(10_000)  # a long chain of elif is a deep tree
    tree = ast.parse(code)
    CompatibilityChecker(tree, code).visit(tree)
    check_other_syntax(code)
    check_f_strings(code)
    for text, line in sorted(findings.items(), key=lambda item: item[1]):
        print(f"Line {line}: {text}")


main(sys.argv[1])
