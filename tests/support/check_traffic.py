"""Checks requests, and the stand-ins' replies, against each service's own reference.

Usage: check_traffic.py FOLDER [GRAPH_METADATA]

FOLDER holds the .jsonl files that the tests write when MAILTAG_TEST_TRAFFIC names it. Gmail's discovery document
comes with google-api-python-client. Graph is checked only if given clean_v10_metadata/cleanMetadata.xml of the
microsoftgraph/msgraph-metadata repository, which is the schema that its OpenAPI file is made from.
"""

import json
import re
import sys
from collections import Counter
from functools import cache
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

TYPES = {"string": str, "integer": int, "number": (int, float), "boolean": bool, "array": list, "object": dict}
TEXT = {"type": "string"}
ODATA = {name: {} for name in ("$select", "$top", "$skip", "$deltatoken", "$skiptoken")}


def gmail():
    document = json.loads((files("googleapiclient") / "discovery_cache/documents/gmail.v1.json").read_text())

    def methods(resource):
        for method in resource.get("methods", {}).values():
            yield (
                method["httpMethod"],
                "/" + method["path"],
                method["parameters"],
                method.get("request"),
                method.get("response"),
            )
        for inner in resource.get("resources", {}).values():
            yield from methods(inner)

    return list(methods(document)), document["schemas"].get


def graph(path):
    root = ElementTree.parse(path).find(".//{*}Schema[@Namespace='microsoft.graph']")
    types = {kind.get("Name"): kind for kind in root if kind.tag.endswith("Type")}

    def typed(name):
        if name.startswith("Collection("):
            return {"type": "array", "items": typed(name[11:-1])}
        if name.startswith("Edm."):
            return {"type": {"Edm.Boolean": "boolean", "Edm.Int32": "integer"}.get(name, "string")}
        return {"$ref": name.split(".")[-1]}

    def fields(members):
        # Graph takes names in any letter case, and capitalises those of actions' parameters.
        return {one.get("Name")[0].lower() + one.get("Name")[1:]: typed(one.get("Type")) for one in members}

    @cache
    def resolve(name):
        kind = types[name]
        if kind.tag.endswith("EnumType"):
            return {"type": "string", "enum": [member.get("Name") for member in kind.findall("{*}Member")]}
        inherited = resolve(kind.get("BaseType").split(".")[-1])["properties"] if kind.get("BaseType") else {}
        return {"properties": inherited | fields(kind.findall("{*}Property"))}

    def listing(item):
        return {
            "properties": {"value": {"type": "array", "items": item}, "@odata.nextLink": TEXT, "@odata.deltaLink": TEXT}
        }

    def bound(tag, to):
        return [
            one
            for one in root.findall("{*}" + tag)
            if one.get("IsBound") and one.find("{*}Parameter").get("Type") == to
        ]

    def methods(route, owner, depth):
        for link in types[owner].findall("{*}NavigationProperty"):
            name = link.get("Type").removeprefix("Collection(graph.").removesuffix(")")
            if name not in ("message", "mailFolder"):
                continue
            every, item = f"{route}/{link.get('Name')}", {"$ref": name}
            yield "GET", every, ODATA, None, listing(item)
            yield "POST", every, {}, item, item
            yield "GET", every + "/{id}", ODATA, None, item
            yield "PATCH", every + "/{id}", {}, item, item
            if types[name].get("HasStream"):
                yield "GET", every + "/{id}/$value", {}, None, None
            for function in bound("Function", link.get("Type")):
                yield "GET", f"{every}/{function.get('Name')}", ODATA, None, listing(item)
            for action in bound("Action", f"graph.{name}"):
                body = {"properties": fields(action.findall("{*}Parameter")[1:])}
                yield "POST", f"{every}/{{id}}/{action.get('Name')}", {}, body, item
            if depth:
                yield from methods(every + "/{id}", name, depth - 1)

    return list(methods("/v1.0/me", "user", 1)), resolve


def flatten(schema, resolve):
    return resolve(schema["$ref"]) if "$ref" in schema else schema


def check(value, schema, resolve, where):
    schema = flatten(schema, resolve)
    assert isinstance(value, TYPES[schema.get("type", "object")]), f"{where} has the wrong type"
    assert value in schema.get("enum", [value]), f"{where} can't be {value}"
    for item in value if isinstance(value, list) else []:
        check(item, schema["items"], resolve, where)
    for name, inner in value.items() if isinstance(value, dict) else []:
        if name not in ("@odata.etag", "@removed"):
            assert name in schema["properties"], f"{where} has no {name}"
            check(inner, schema["properties"][name], resolve, f"{where}.{name}")


def check_exchange(said, methods, resolve):
    fitting = [
        method
        for method in methods
        if method[0] == said["method"]
        and re.fullmatch(re.sub(r"\\{.*?\\}", "[^/]+", re.escape(method[1])), said["path"])
    ]
    assert fitting, f"{said['line']} is no method"
    verb, route, options, request, reply = min(fitting, key=lambda method: method[1].count("{"))
    for name, value in said["query"].items():
        assert name in options and value in options[name].get("enum", [value]), f"{said['line']}: {name}"
    if "$select" in said["query"]:
        item = flatten(reply, resolve)["properties"]
        item = flatten(item["value"]["items"], resolve)["properties"] if "value" in item else item
        assert item.keys() >= set(said["query"]["$select"].split(",")), f"{said['line']}: $select"
    if said["body"] is not None:
        check(said["body"], request, resolve, f"the body of {route}")
    if said["status"] < 300 and isinstance(said["reply"], dict):
        check(said["reply"], reply, resolve, f"the reply to {route}")
    return f"{verb} {route}"


def main(folder, metadata=None):
    references = {"/gmail/": gmail()} | ({"/v1.0/": graph(metadata)} if metadata else {})
    checked = Counter()
    for file in Path(folder).glob("*.jsonl"):
        for said in map(json.loads, file.read_text().splitlines()):
            for prefix, (methods, resolve) in references.items():
                if said["path"].startswith(prefix):
                    checked[check_exchange(said, methods, resolve)] += 1
    for method, count in sorted(checked.items()):
        print(count, method)


main(*sys.argv[1:])
