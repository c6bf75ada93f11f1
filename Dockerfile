# Unbuilt: the project's CI has no Docker engine. docs/deployment.md says how to run it.
FROM python:3.13-slim AS build
WORKDIR /source
RUN python -m venv /opt/spades
COPY requirements/ requirements/
RUN /opt/spades/bin/pip install --no-cache-dir --requirement requirements/run.txt \
    --constraint requirements/test.txt psycopg psycopg-binary
COPY . .
RUN /opt/spades/bin/pip install --no-cache-dir --no-deps --no-build-isolation .

FROM python:3.13-slim
# redis-server is the private Redis, for a container that is given no Redis URL.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home spades \
    && install --directory --owner spades --group spades /data
COPY --from=build /opt/spades /opt/spades
ENV PATH=/opt/spades/bin:$PATH SPADES_HOST=0.0.0.0 SPADES_DATA_DIR=/data
USER 10001
WORKDIR /home/spades
RUN python -c "import engine.bots; engine.bots.warm()"

VOLUME /data
EXPOSE 8000
ENTRYPOINT ["spades"]
CMD ["serve"]
