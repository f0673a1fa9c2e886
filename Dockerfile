FROM python:3.14-slim

# cpu, or a CUDA build of PyTorch such as cu130.
ARG TORCH=cpu

# Libraries first, so that a change to Relata does not install them again.
WORKDIR /opt/relata
COPY requirements.txt .
RUN pip install --no-cache-dir uv==0.14.1 \
    && uv pip install --system --no-cache --compile-bytecode --torch-backend "${TORCH}" --requirements requirements.txt

COPY . .
RUN uv pip install --system --no-cache --compile-bytecode --no-deps . \
    && rm -rf build \
    && useradd --create-home --uid 1000 relata \
    && install -d -o relata -g relata /data

USER 1000
WORKDIR /data
ENV RELATA_HOME=/data/workspace RELATA_CACHE=/data/cache NUMBA_CACHE_DIR=/data/numba STREAMLIT_SERVER_HEADLESS=true
VOLUME /data
EXPOSE 8501
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('localhost', 8501); c.request('GET', '/_stcore/health'); exit(c.getresponse().status != 200)"]
CMD ["relata", "serve", "--host", "0.0.0.0"]
