//! Accepts connections, and closes those that are too many, half sent or left unread.

use std::future::ready;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::response::IntoResponse;
use axum::serve::Listener;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service as _, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use riverrook_app::api::Failure;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_io_timeout::TimeoutStream;

use super::Refusal;
use crate::Service;
use crate::shares::{Claim, Resource};

/// So many connections past the limit are told why, for so long each. Any more are only closed.
const REFUSALS: usize = 256;
const REFUSAL_TIME: Duration = Duration::from_secs(1);

/// The address at the other end of a request's connection.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Peer(pub IpAddr);

/// Serves until the shutdown, and then until every connection and socket has closed.
pub(crate) async fn serve(service: Arc<Service>, mut listener: TcpListener, router: Router) {
    let refusals = Arc::new(Semaphore::new(REFUSALS));
    while let Some((stream, peer)) = service.shutdown.run_until_cancelled(Listener::accept(&mut listener)).await {
        let peer = peer.ip();
        // A proxy's connections carry everyone's requests, which are counted as they are read.
        let shares =
            if service.proxies.contains(peer) { service.ledger.of_server() } else { service.ledger.of_address(peer) };
        match shares.claim(Resource::Connections) {
            Ok(claim) => {
                service.clients.spawn(converse(Arc::clone(&service), stream, Peer(peer), router.clone(), claim));
            }
            Err(refusal) => {
                if let Ok(place) = Arc::clone(&refusals).try_acquire_owned() {
                    tokio::spawn(refuse(protocol(&service), stream, refusal, place));
                }
            }
        }
    }
    drop(listener);
    service.clients.close();
    service.clients.wait().await;
}

fn protocol(service: &Service) -> http1::Builder {
    let mut protocol = http1::Builder::new();
    // With vectored writes an answer is not copied, so its claim on memory lasts until it has been sent.
    protocol.writev(true).header_read_timeout(None);
    if let Some(limits) = &service.limits.public {
        protocol.timer(TokioTimer::new()).header_read_timeout(limits.head_time).max_buf_size(limits.head);
    }
    protocol
}

async fn converse(service: Arc<Service>, stream: TcpStream, peer: Peer, router: Router, _claim: Claim) {
    stream.set_nodelay(true).ok();
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(service.limits.public.as_ref().map(|limits| limits.unread_time));
    let router = TowerToHyperService::new(router);
    let handler = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        router.call(request)
    });
    let mut connection =
        pin!(protocol(&service).serve_connection(TokioIo::new(Box::pin(stream)), handler).with_upgrades());
    if service.shutdown.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        connection.await.ok();
    }
}

async fn refuse(mut protocol: http1::Builder, stream: TcpStream, refusal: Failure, _place: OwnedSemaphorePermit) {
    let service =
        service_fn(move |_: Request<Incoming>| ready(Ok::<_, Failure>(Refusal(refusal.clone()).into_response())));
    let connection = protocol.keep_alive(false).serve_connection(TokioIo::new(stream), service);
    tokio::time::timeout(REFUSAL_TIME, connection).await.ok();
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;
    use std::io::{Read, Write};
    use std::net::{self, SocketAddr};

    use axum::body::Body;
    use axum::routing::get;
    use riverrook_library::Library;
    use tokio::runtime::Runtime;

    use super::*;
    use crate::limits::Limits;
    use crate::routes;

    const SOON: Duration = Duration::from_millis(50);

    /// A public server that has room for one connection from an address, and an endless answer at `/endless`.
    fn with_server(adjust: impl FnOnce(&mut Limits), test: impl FnOnce(SocketAddr)) {
        let (runtime, folder, mut limits) = (Runtime::new().unwrap(), tempfile::tempdir().unwrap(), Limits::public(1));
        limits.public.as_mut().unwrap().address.connections = 1;
        adjust(&mut limits);
        let library = Library::open(folder.path()).unwrap();
        let service = Arc::new(Service::new(limits, library, Default::default(), Default::default()));
        let endless = async || Body::from_stream(futures_util::stream::repeat(Ok::<_, Infallible>(&[0_u8; 4096][..])));
        let router = routes::router(Arc::clone(&service)).route("/endless", get(endless));
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        runtime.spawn(serve(service, listener, router));
        test(address);
    }

    fn send(address: SocketAddr, request: &str) -> net::TcpStream {
        let mut stream = net::TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(15))).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// All that the server sends before it closes the connection.
    fn answer(mut stream: net::TcpStream) -> String {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        text
    }

    fn health(address: SocketAddr) -> String {
        answer(send(address, "GET /api/health HTTP/1.1\r\nConnection: close\r\n\r\n"))
    }

    #[test]
    fn a_connection_past_the_limit_is_told_why() {
        with_server(
            |_| {},
            |address| {
                let _idle = send(address, "");
                let refusal = health(address);
                assert!(
                    refusal.starts_with("HTTP/1.1 429") && refusal.contains("one address is limited to 1 connections")
                );
            },
        );
    }

    #[test]
    fn a_half_sent_head_is_cut_off() {
        let impatient = |limits: &mut Limits| limits.public.as_mut().unwrap().head_time = SOON;
        with_server(impatient, |address| assert_eq!(answer(send(address, "GET /api/health HTTP/1.1\r\nHo")), ""));
    }

    #[test]
    fn a_half_sent_upload_is_refused_and_cut_off() {
        let request = "POST /api/import HTTP/1.1\r\nContent-Length: 100\r\n\r\n1. e4";
        let impatient = |limits: &mut Limits| limits.upload_time = SOON;
        with_server(impatient, |address| {
            assert!(answer(send(address, request)).contains("an upload must arrive within"));
        });
    }

    #[test]
    fn an_unread_answer_is_cut_off() {
        let impatient = |limits: &mut Limits| limits.public.as_mut().unwrap().unread_time = SOON;
        with_server(impatient, |address| {
            let _unread = send(address, "GET /endless HTTP/1.1\r\n\r\n");
            let mut later = (0..1500).map(|_| {
                std::thread::sleep(Duration::from_millis(10));
                health(address)
            });
            assert!(later.any(|answer| answer.starts_with("HTTP/1.1 200")));
        });
    }
}
