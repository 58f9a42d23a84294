//! An HTTPS proxy that answers for discord.com itself. Only through one does serenity keep its rate limiter on.

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;

/// Returns its URL and its certificate. Whatever it is asked for, it goes to `api`.
pub async fn start(api: SocketAddr) -> (String, String) {
    let own = rcgen::generate_simple_self_signed(["discord.com".into()]).unwrap();
    #[expect(deprecated, reason = "rustls has no other way to use ring, and its other provider is a second C library")]
    let config = ServerConfig::builder()
        .with_no_client_auth()
        .with_single_cert(vec![own.cert.der().clone()], own.signing_key.serialize_der().try_into().unwrap());
    let (tls, listener) =
        (TlsAcceptor::from(Arc::new(config.unwrap())), TcpListener::bind("127.0.0.1:0").await.unwrap());
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(tunnel(client, tls.clone(), api));
        }
    });
    (url, own.cert.pem())
}

async fn tunnel(mut client: TcpStream, tls: TlsAcceptor, api: SocketAddr) -> std::io::Result<()> {
    let mut head = BufReader::new(&mut client).lines();
    while head.next_line().await?.is_some_and(|line| !line.is_empty()) {}
    let mut api = TcpStream::connect(api).await?;
    client.set_nodelay(true).and(api.set_nodelay(true))?;
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
    copy_bidirectional(&mut tls.accept(client).await?, &mut api).await.map(drop)
}
