# docker build -t ringside . && docker run -e DISCORD_TOKEN -v ringside:/data --restart on-failure:5 ringside
# This file has never been built.
FROM rust:1-bookworm AS build
COPY . /src
RUN cargo install --locked --profile release-lto --path /src --root /out

FROM debian:bookworm-slim
COPY --from=build /out/bin/ringside /usr/local/bin/
RUN install -d -o nobody -m 700 /data
USER nobody
WORKDIR /data
ENV RINGSIDE_HOME=/data
CMD ["ringside", "serve"]
