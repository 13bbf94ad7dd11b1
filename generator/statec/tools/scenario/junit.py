"""The results of scenarios as JUnit XML, in the form that Jenkins's junit-10.xsd accepts."""

from __future__ import annotations

from collections.abc import Iterable
from xml.etree import ElementTree

from statec.diagnostics import SpecError
from statec.report import render_diagnostic
from statec.tools.scenario.reporting import failure_text, shortfalls, without_controls
from statec.tools.scenario.suite import Suite


def junit_text(suites: Iterable[Suite], min_coverage: float | None) -> str:
    root = ElementTree.Element("testsuites", name="statec")
    for suite in suites:
        element = ElementTree.SubElement(root, "testsuite", name=str(suite.spec))
        _add_cases(element, suite, min_coverage)
    for element in (root, *root):
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            element.set(count, str(len(element.findall(f".//{tag}"))))
    ElementTree.indent(root)
    text = without_controls(ElementTree.tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'


def _add_cases(parent: ElementTree.Element, suite: Suite, min_coverage: float | None) -> None:
    def case(name: str, tag: str = "", message: str = "", text: str = "") -> None:
        element = ElementTree.SubElement(parent, "testcase", name=name, classname=suite.spec.stem)
        if message:
            ElementTree.SubElement(element, tag, message=message).text = text

    if suite.error:
        found = suite.error.diagnostics if isinstance(suite.error, SpecError) else ()
        text = "\n\n".join(map(render_diagnostic, found)) or str(suite.error)
        case("build", "error", text.partition("\n")[0], text)
    for outcome in suite.outcomes:
        message = outcome.failures[0].diagnostic.message if outcome.failures else ""
        case(outcome.scenario.name, "failure", message, failure_text(outcome))
        if span := outcome.scenario.span:
            parent.set("file", span.source.path)  # the schema allows none on a testcase
    if min_coverage is not None and not suite.error:
        missed = (each for part in suite.coverage for each in part.missed)
        message = "; ".join(shortfalls(suite, min_coverage))
        case("coverage", "failure", message, "\n\n".join(map(render_diagnostic, missed)))
