FROM python:3.13-slim

RUN useradd --system --uid 10001 --create-home rouge-noir \
    && install --directory --owner rouge-noir --mode 700 /data

WORKDIR /source
COPY requirements.lock ./
RUN pip install --no-cache-dir --requirement requirements.lock
COPY pyproject.toml README.md LICENSE ./
COPY frontend frontend
COPY games games
COPY rouge_noir rouge_noir
RUN pip install --no-cache-dir --no-deps .

USER 10001
WORKDIR /data
ENV ROUGE_NOIR_DATA_DIR=/data NUMBA_CACHE_DIR=/data/compiled PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["rouge-noir", "serve", "--host", "0.0.0.0", "--port", "8000"]
