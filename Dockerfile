FROM python:3.12-slim AS build
RUN python -m venv /opt/penny
WORKDIR /src
COPY requirements.txt .
RUN /opt/penny/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN /opt/penny/bin/pip install --no-cache-dir --constraint requirements.txt ".[postgres]"

FROM python:3.12-slim
RUN useradd --uid 10001 --user-group penny && install -d -o penny -g penny -m 0700 /data
COPY --from=build /opt/penny /opt/penny
ENV PATH=/opt/penny/bin:$PATH PYTHONUNBUFFERED=1
USER penny
# .env, house.toml, the book and its backups all live here.
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["python", "-c", "from pennyhost.settings.model import load_settings as s; import httpx; httpx.get(f'http://127.0.0.1:{s().port}/ready', trust_env=False).raise_for_status()"]
ENTRYPOINT ["penny"]
CMD ["serve", "--host", "0.0.0.0"]
