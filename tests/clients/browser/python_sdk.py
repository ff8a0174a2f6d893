"""Usage: python_sdk.py URL. The official SDK, from a bare URL to a tool call, a refresh and a revocation."""

import asyncio
import os
import sys
from pathlib import Path

import httpx2
from mcp import Client
from mcp.client.oauth import AuthorizationFailedError, BrowserAuth
from mcp.client.streamable_http import streamable_http_client


async def owner(*act: str) -> None:
    node, script = Path(os.environ["TEST_TOOLS"], "node/bin/node"), Path(__file__).with_name("act.mjs")
    if await (await asyncio.create_subprocess_exec(node, script, *act)).wait() != 0:
        # Otherwise the SDK would wait for the browser for minutes.
        os._exit(1)


async def main(url: str) -> None:
    decisions, visits, tokens = ["Allow", "Deny"], [], []

    async def open_url(page: str) -> None:
        visits.append(asyncio.create_task(owner(decisions.pop(0), page)))

    async def note_token(request: httpx2.Request) -> None:
        tokens.append(request.headers.get("authorization", "").removeprefix("Bearer "))

    auth = BrowserAuth("Python SDK", open_url=open_url)
    async with httpx2.AsyncClient(auth=auth, event_hooks={"request": [note_token]}, timeout=120) as http:

        async def subjects() -> list[str]:
            async with Client(streamable_http_client(url, http_client=http)) as client:
                result = await client.call_tool("list_emails", {})
                return [email["subject"] for email in result.structured_content["data"]["emails"]]

        assert await subjects() == ["Dinner"]
        first = tokens[-1]
        async with httpx2.AsyncClient() as plain:
            await plain.post(url.replace("/mcp", "/oauth/revoke"), data={"token": first})
        assert await subjects() == ["Dinner"]
        assert tokens[-1] != first and len(visits) == 1, "it refreshes without asking the owner"

        await owner("revoke")
        denied = False
        try:
            await subjects()
        except* AuthorizationFailedError:
            denied = True
        assert denied and len(visits) == 2, "a revoked app has to ask again"
        await asyncio.gather(*visits)


asyncio.run(main(sys.argv[1]))
