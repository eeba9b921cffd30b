FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/tute && /opt/tute/bin/pip install --no-cache-dir /source

FROM python:3.13-slim
COPY --from=build /opt/tute /opt/tute
RUN useradd --uid 10001 --no-create-home tute && install -d -o tute -g tute -m 700 /data
ENV PATH=/opt/tute/bin:$PATH TUTE_HEALTH_PORT=8741
USER 10001
# The database and its backups go here.
WORKDIR /data
VOLUME /data
# The port may come with quotes or a comment, from `docker run --env-file`.
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import http.client as h, os, re, sys; c = h.HTTPConnection('127.0.0.1', int(re.search('[0-9]+', os.environ['TUTE_HEALTH_PORT'])[0])); c.request('GET', '/health'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["tute"]
CMD ["run"]
