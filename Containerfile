# The server, with both ports open to the container's network. See docs/operating.md.
FROM python:3.13 AS builder
COPY . /source
RUN python -m venv /opt/cardbots && /opt/cardbots/bin/pip install --no-cache-dir /source

FROM python:3.13-slim
COPY --from=builder /opt/cardbots /opt/cardbots
ENV PATH=/opt/cardbots/bin:$PATH
USER 65534:65534
EXPOSE 8080 50051
HEALTHCHECK --interval=10s --timeout=5s --start-period=15s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8080); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["cardbots"]
CMD ["serve", "--host", "0.0.0.0"]
