"""The peer: a FastAPI endpoint that does nothing, under moodring's Uvicorn settings. It takes a port."""

import sys

import uvicorn
from fastapi import FastAPI, Response

from benchmarks.server.client import HOST
from moodring.serve.server import configured


def empty_app() -> FastAPI:
    app = FastAPI()

    @app.post("/v1/predict")
    async def nothing() -> Response:
        return Response()

    return app


if __name__ == "__main__":
    config = configured(empty_app)
    config.host, config.port = HOST, int(sys.argv[1])
    uvicorn.Server(config).run()
