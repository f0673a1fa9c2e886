FROM python:3.11-slim

COPY . /opt/relata
RUN pip install --no-cache-dir /opt/relata \
    && useradd --create-home relata \
    && install -d -o relata /data

USER relata
ENV RELATA_HOME=/data/workspace RELATA_CACHE=/data/cache NUMBA_CACHE_DIR=/data/numba STREAMLIT_SERVER_HEADLESS=true
VOLUME /data
EXPOSE 8501
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://localhost:8501/_stcore/health')"]
CMD ["relata", "serve", "--host", "0.0.0.0"]
