FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 DURAK_DATA_DIR=/data
WORKDIR /app
RUN useradd --system --uid 1001 durak && install -d -o durak -m 700 /data

COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt

COPY manage.py .
COPY accounts accounts
COPY durak_site durak_site
COPY games games
COPY static static
COPY templates templates
RUN python -m compileall -q .

USER 1001
