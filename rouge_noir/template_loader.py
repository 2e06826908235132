"""Templates whose fixed parts are rendered once for each language.

A part is fixed if it names no variable: plain text, and tags such as `{% translate "Play" %}` or
`{% static "a.css" %}`. So nothing of a request or a player can be kept.
"""

from itertools import groupby
from typing import Any

from django.template import Context, Node, NodeList, Template
from django.template.base import TextNode, Variable
from django.template.defaulttags import IfNode, LoadNode, URLNode
from django.template.loaders import cached
from django.templatetags.i18n import BlockTranslateNode, TranslateNode
from django.templatetags.static import StaticNode
from django.utils.translation import get_language


class Loader(cached.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        if not hasattr(template, "is_folded"):
            template.nodelist = _folded(template.nodelist)
            template.is_folded = True  # type: ignore[attr-defined]
        return template


class _Fixed(Node):
    child_nodelists = ()

    def __init__(self, nodes: list[Node]) -> None:
        self._nodes = NodeList(nodes)
        self._rendered: dict[tuple[str | None, bool], str] = {}

    def render_annotated(self, context: Context) -> str:
        key = get_language(), context.autoescape
        if key not in self._rendered:
            self._rendered[key] = self._nodes.render(context)
        return self._rendered[key]


def _folded(nodes: NodeList) -> NodeList:
    """Lists are replaced whole, as another thread may be rendering them."""
    folded = NodeList()
    for is_fixed, group in groupby(nodes, _is_fixed):
        run = list(group)
        if is_fixed and not all(isinstance(node, TextNode) for node in run):
            run = [_Fixed(run)]
        folded += map(_with_children_folded, run)
    return folded


def _with_children_folded(node: Any) -> Any:
    if isinstance(node, IfNode):
        branches = node.conditions_nodelists
        node.conditions_nodelists = [(test, _folded(then)) for test, then in branches]
    else:
        for name in node.child_nodelists:
            if children := getattr(node, name, None):
                setattr(node, name, _folded(children))
    return node


def _is_fixed(node: Any) -> bool:
    match node:
        case TextNode() | LoadNode():
            return True
        case TranslateNode(asvar=None):
            return _are_literal(node.filter_expression, node.message_context)
        case BlockTranslateNode(asvar=None, counter=None):
            used = set(node.render_token_list(node.singular)[1])
            given = node.extra_context
            return used <= given.keys() and _are_literal(node.message_context, *given.values())
        case StaticNode(varname=None):
            return _are_literal(node.path)
        case URLNode(asvar=None):
            return _are_literal(node.view_name, *node.args, *node.kwargs.values())
    return False


def _are_literal(*expressions: Any) -> bool:
    return not any(
        each.filters or (isinstance(each.var, Variable) and each.var.lookups)
        for each in expressions
        if each is not None
    )
