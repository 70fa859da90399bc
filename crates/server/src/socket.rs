//! Carries one client's [`Conversation`] over a WebSocket.

use std::future::pending;
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use riverrook_app::App;
use riverrook_app::api::{ClientMessage, Failure, ServerMessage};
use riverrook_app::conversation::{Answer, Conversation, Found, Search};
use riverrook_app::followers::Listener;
use riverrook_app::routes::parse_json;
use riverrook_library::Owner;
use tokio::sync::{Notify, mpsc};
use tokio::task::JoinHandle;
use tokio::time::{self, Instant, MissedTickBehavior};

use crate::limits::KIB;
use crate::search::Searcher;
use crate::visitor::Visitor;

const HEARTBEAT: Duration = Duration::from_secs(10);
/// A client that answers no ping and takes no message for this long is gone, and its search and clock stop.
const PATIENCE: Duration = Duration::from_secs(35);
/// A client that sends faster than its rate is read at this pace, whatever it sends.
const THROTTLE: Duration = Duration::from_millis(20);

struct Connection {
    searcher: Searcher,
    outbox: mpsc::Sender<ServerMessage>,
    conversation: Conversation,
    /// Rings when the followed game has changed.
    changes: Arc<Notify>,
    search: Option<Running>,
}

/// Dropping it stops it. It is a task of its own because it queues for the same workers as the socket's loop: a future
/// that the loop had set aside could be handed the very worker that the loop then waits for.
struct Running {
    number: u32,
    task: JoinHandle<Result<(), Failure>>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.task.abort();
    }
}

pub(crate) async fn converse(mut socket: WebSocket, searcher: Searcher) {
    let visitor = searcher.visitor.clone();
    let (outbox, mut progress) = mpsc::channel(32);
    let mut connection =
        Connection { searcher, outbox, conversation: Conversation::default(), changes: Arc::default(), search: None };
    let mut last_heard = Instant::now();
    let mut heartbeat = time::interval_at(last_heard + HEARTBEAT, HEARTBEAT);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (code, reason) = loop {
        let answer = tokio::select! {
            biased;
            () = visitor.service.shutdown.cancelled() => break (close_code::AWAY, "the server is shutting down".to_owned()),
            Some(message) = progress.recv() => Ok(Some(message)),
            () = changed(&connection.conversation, &connection.changes) => connection.consult(Conversation::refresh).await,
            (number, result) = finished(&mut connection.search) => {
                connection.conversation.finished(number);
                result.map(|()| None)
            }
            received = socket.recv() => {
                last_heard = Instant::now();
                let within_rate = visitor.shares.count_request();
                if within_rate.is_err() {
                    time::sleep(THROTTLE).await;
                }
                match received {
                    Some(Ok(Message::Text(text))) => connection.obey(text.as_bytes(), within_rate).await,
                    Some(Ok(Message::Binary(_))) => Err(Failure::bad_request("a message must be JSON text")),
                    Some(Ok(_)) => Ok(None),
                    Some(Err(_)) => {
                        let kib = visitor.service.limits.socket_message / KIB;
                        break (close_code::SIZE, format!("a message must be well formed, and is limited to {kib} KiB"));
                    }
                    None => return,
                }
            }
            _ = heartbeat.tick() => {
                if last_heard.elapsed() > PATIENCE || !send(&mut socket, Message::Ping(Default::default())).await {
                    return;
                }
                match connection.conversation.followed() {
                    Some(_) => connection.consult(Conversation::check_in).await,
                    None => Ok(Some(ServerMessage::Heartbeat)),
                }
            }
        };
        connection.run_wanted_search();
        if let Some(message) = answer.unwrap_or_else(|failure| Some(ServerMessage::Error(failure))) {
            let json = write(message, &visitor);
            if !send(&mut socket, Message::text(json)).await {
                return;
            }
        }
    };
    drop(connection);
    send(&mut socket, Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
}

/// The message as JSON, or the refusal of its memory: a socket's buffer stays as large as its longest message.
fn write(message: ServerMessage, visitor: &Visitor) -> String {
    let to_json = |message| serde_json::to_string(&message).expect("a message is plain data");
    let json = to_json(message);
    match visitor.hold(json.len()) {
        Ok(()) => json,
        Err(refusal) => to_json(ServerMessage::Error(refusal)),
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(time::timeout(HEARTBEAT, socket.send(message)).await, Ok(Ok(())))
}

async fn changed(conversation: &Conversation, changes: &Notify) {
    match conversation.flag() {
        Some(flag) => _ = time::timeout_at(flag.into(), changes.notified()).await,
        None => changes.notified().await,
    }
}

async fn finished(search: &mut Option<Running>) -> (u32, Result<(), Failure>) {
    let Some(Running { number, task }) = search else { return pending().await };
    let ended = (*number, task.await.map_err(Failure::internal).flatten());
    *search = None;
    ended
}

impl Connection {
    async fn obey(&mut self, json: &[u8], within_rate: Result<(), Failure>) -> Answer {
        let message = parse_json(json)?;
        // Stopping is always allowed.
        if message != (ClientMessage::Stop {}) {
            within_rate?;
        }
        let bell = Arc::clone(&self.changes);
        let on_change: Arc<Listener> = Arc::new(move || bell.notify_one());
        if !self.conversation.hear(message, &on_change)? {
            return Ok(None);
        }
        // The last search should not go on while the refresh waits for a worker.
        self.run_wanted_search();
        self.consult(Conversation::refresh).await
    }

    /// Has a worker put a question that needs the library.
    async fn consult(&mut self, question: fn(&mut Conversation, &App, &Owner) -> Answer) -> Answer {
        let mut conversation = mem::take(&mut self.conversation);
        let work =
            self.searcher.visitor.work(move |app, owner| Ok((question(&mut conversation, app, owner), conversation)));
        let (answer, conversation) = work.await?;
        self.conversation = conversation;
        answer
    }

    fn run_wanted_search(&mut self) {
        let wanted = self.conversation.wanted();
        if self.search.as_ref().map(|running| running.number) != wanted.map(|(number, _)| number) {
            self.search = None;
            self.search = wanted.map(|(number, search)| Running {
                number,
                task: tokio::spawn(run(search.clone(), self.searcher.clone(), self.outbox.clone())),
            });
        }
    }
}

async fn run(search: Search, searcher: Searcher, outbox: mpsc::Sender<ServerMessage>) -> Result<(), Failure> {
    // A client that reads slowly misses what it is offered, and holds up what is delivered.
    let [hasty, patient] = [outbox.clone(), outbox.clone()];
    let offer = move |message| _ = hasty.try_send(message);
    let deliver = move |message| _ = patient.blocking_send(message);
    match searcher.run(move |app, owner| search.task(app, owner, offer, deliver)).await? {
        Found::LastMessage(message) => outbox.send(*message).await.map_err(Failure::internal),
        Found::Move(Some(make)) if !searcher.visitor.service.shutdown.is_cancelled() => {
            searcher.visitor.work(|app, _| make(app)).await
        }
        Found::Move(_) => Ok(()),
    }
}
