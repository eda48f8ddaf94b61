FROM python:3.12-slim AS wheel
COPY . /source
RUN pip wheel --no-deps --wheel-dir /wheels /source

FROM python:3.12-slim
RUN --mount=from=wheel,source=/wheels,target=/wheels \
    pip install --no-cache-dir "$(echo /wheels/moodring-*.whl)[serve]" \
    && useradd --create-home --uid 10001 moodring
USER 10001
WORKDIR /home/moodring
# Compiled now, the kernels are ready at start on any processor of the same kind.
RUN moodring explain "compile the kernels" && moodring predict --text "compile the kernels" \
    && echo "compile the kernels" | moodring report - --json >/dev/null
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["moodring", "serve", "--host", "0.0.0.0"]
