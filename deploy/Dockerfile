# From the top of the checkout: docker build -f deploy/Dockerfile -t cardinal .
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY pyproject.toml uv.lock README.md ./
COPY analytics analytics
COPY cardinal cardinal
COPY classroom classroom
COPY games games
COPY scripts scripts
COPY static static
COPY templates templates
RUN UV_PROJECT_ENVIRONMENT=/opt/cardinal uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
RUN useradd --system --uid 900 cardinal && install -d -o cardinal -m 700 /data
COPY --from=build /opt/cardinal /opt/cardinal
ENV PATH=/opt/cardinal/bin:$PATH CARDINAL_DATA_DIR=/data CARDINAL_HOST=0.0.0.0
USER cardinal
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
ENTRYPOINT ["cardinal"]
CMD ["serve"]
