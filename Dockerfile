FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/skyscrapers \
 && /opt/skyscrapers/bin/pip install --no-cache-dir -c /source/requirements.lock /source

FROM python:3.13-slim
# Printing takes the scripts that the package has no font for from the system.
RUN apt-get update \
 && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/skyscrapers /opt/skyscrapers
RUN useradd --uid 1000 skyscrapers && install -d -o skyscrapers -m 700 /data \
 && install -d -o skyscrapers /data/static
ENV PATH=/opt/skyscrapers/bin:$PATH SKYSCRAPERS_DATA_DIR=/data PYTHONUNBUFFERED=1
USER skyscrapers
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["skyscrapers", "serve", "--host", "0.0.0.0"]
