"""Calls MailTag through the official Python SDK, which checks each result against its tool's schema.

Usage: call_tools.py MODE TARGET CALLS, with the key in MAILTAG_KEY. TARGET is a URL or the proxy's path, and CALLS
is a JSON list of [tool, arguments]. Prints the protocol version, the tools' names and each call's envelope.
"""

import asyncio
import json
import os
import sys

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client


async def main(mode: str, target: str, calls: str) -> None:
    async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {os.environ['MAILTAG_KEY']}"}, timeout=60) as http:
        if target.startswith("http"):
            server = streamable_http_client(target, http_client=http)
        else:
            server = StdioServerParameters(command=target, args=["stdio"], env=dict(os.environ))
        async with Client(server, mode=mode) as client:
            tools = [tool.name for tool in (await client.list_tools()).tools]
            results = [(await client.call_tool(name, args)).structured_content for name, args in json.loads(calls)]
            print(json.dumps({"version": client.protocol_version, "tools": tools, "results": results}))


asyncio.run(main(*sys.argv[1:]))
