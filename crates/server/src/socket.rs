//! One client's WebSocket: the game it follows and the search it waits for.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use riverrook_app::api::{ClientMessage, ErrorCode, Failure, ServerMessage};
use riverrook_app::followers::Follower;
use riverrook_app::{Task, game};
use riverrook_rules::Notation;
use tokio::sync::{Notify, mpsc};
use tokio::task::JoinHandle;
use tokio::time::{self, Instant, MissedTickBehavior};

use crate::http::extract::parse_json;
use crate::limits::KIB;
use crate::search::Searcher;
use crate::visitor::{Job, Visitor};

const HEARTBEAT: Duration = Duration::from_secs(10);
/// A client that answers no ping and takes no message for this long is gone, and its search and clock stop.
const PATIENCE: Duration = Duration::from_secs(35);
/// A client that sends faster than its rate is read at this pace, whatever it sends.
const THROTTLE: Duration = Duration::from_millis(20);

struct Connection {
    searcher: Searcher,
    outbox: mpsc::Sender<ServerMessage>,
    followed: Option<Followed>,
    search: Option<Search>,
}

struct Followed {
    follower: Follower,
    changes: Arc<Notify>,
    notation: Option<Notation>,
    revision: u64,
    /// When the person to move runs out of time.
    flag: Option<Instant>,
}

/// Dropping it stops it. It is a task of its own because it queues for the same workers as the socket's loop: a future
/// that the loop had set aside could be handed the very worker that the loop then waits for.
struct Search {
    /// The revision that an engine is to move at. `None` is an analysis, an experiment, a match or a tournament.
    revision: Option<u64>,
    task: JoinHandle<Result<(), Failure>>,
}

impl Drop for Search {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// A message for the client, if there is one.
type Answer = Result<Option<ServerMessage>, Failure>;

pub(crate) async fn converse(mut socket: WebSocket, searcher: Searcher) {
    let visitor = searcher.visitor.clone();
    let (outbox, mut progress) = mpsc::channel(32);
    let mut connection = Connection { searcher, outbox, followed: None, search: None };
    let mut last_heard = Instant::now();
    let mut heartbeat = time::interval_at(last_heard + HEARTBEAT, HEARTBEAT);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (code, reason) = loop {
        let answer = tokio::select! {
            biased;
            () = visitor.service.shutdown.cancelled() => break (close_code::AWAY, "the server is shutting down".to_owned()),
            Some(message) = progress.recv() => Ok(Some(message)),
            () = changed(&mut connection.followed) => connection.refresh().await,
            result = finished(&mut connection.search) => result.map(|()| None),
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
                connection.check_in().await
            }
        };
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

async fn changed(followed: &mut Option<Followed>) {
    let Some(Followed { changes, flag, .. }) = followed else { return pending().await };
    match *flag {
        Some(flag) => _ = time::timeout_at(flag, changes.notified()).await,
        None => changes.notified().await,
    }
}

async fn finished(search: &mut Option<Search>) -> Result<(), Failure> {
    let Some(Search { task, .. }) = search else { return pending().await };
    let result = task.await;
    *search = None;
    result.map_err(Failure::internal)?
}

impl Connection {
    async fn obey(&mut self, json: &[u8], within_rate: Result<(), Failure>) -> Answer {
        let message = parse_json(json)?;
        // Stopping is always allowed.
        if message != (ClientMessage::Stop {}) {
            within_rate?;
        }
        // A client that reads slowly misses some depths and scores, but holds up an experiment or a tournament,
        // whose rows or games it needs.
        let [hasty, patient] = [self.outbox.clone(), self.outbox.clone()];
        let offer = move |message| _ = hasty.try_send(message);
        let deliver = move |message| _ = patient.blocking_send(message);
        match message {
            ClientMessage::Follow { id, notation } => return self.follow(id, notation).await,
            ClientMessage::Go { revision } => self.go(revision)?,
            ClientMessage::Analyse(request) => self.begin(move |app, _| request.task(app, offer)),
            ClientMessage::Experiment(request) => self.begin(move |app, _| request.task(app, deliver)),
            ClientMessage::Match(request) => self.begin(move |app, _| request.task(app, offer)),
            ClientMessage::Tournament(request) => self.begin(move |app, _| request.task(app, deliver)),
            ClientMessage::Stop {} => self.search = None,
        }
        Ok(None)
    }

    /// Ends the search in progress, and starts one that belongs to no game.
    fn begin(&mut self, check: impl Job<Task<ServerMessage>>) {
        self.search = None;
        let (searcher, outbox) = (self.searcher.clone(), self.outbox.clone());
        let search = async move { outbox.send(searcher.run(check).await?).await.map_err(Failure::internal) };
        self.search = Some(Search { revision: None, task: tokio::spawn(search) });
    }

    async fn follow(&mut self, id: Option<i64>, notation: Option<Notation>) -> Answer {
        (self.search, self.followed) = (None, None);
        let Some(id) = id else { return Ok(None) };
        // Following starts the game's clock, which only its owner may do.
        let revision = self.stored_revision(id).await?;
        let changes = Arc::new(Notify::new());
        let bell = Arc::clone(&changes);
        let follower = self.searcher.visitor.app.followers.follow(id, move || bell.notify_one());
        self.followed = Some(Followed { follower, changes, notation, revision, flag: None });
        self.refresh().await
    }

    fn go(&mut self, revision: u64) -> Result<(), Failure> {
        let followed = self.followed.as_ref().ok_or_else(|| Failure::bad_request("follow a game before `go`"))?;
        if revision < followed.revision || self.search.as_ref().is_some_and(|search| search.revision == Some(revision))
        {
            return Ok(());
        }
        let (id, searcher) = (followed.follower.id, self.searcher.clone());
        let future = async move {
            match searcher.run(move |app, owner| game::engine_move(app, owner, id, revision)).await? {
                Some(make) if !searcher.visitor.service.shutdown.is_cancelled() => {
                    searcher.visitor.work(|app, _| make(app)).await
                }
                _ => Ok(()),
            }
        };
        self.search = Some(Search { revision: Some(revision), task: tokio::spawn(future) });
        Ok(())
    }

    /// Reads the followed game again, which also judges its clock.
    async fn refresh(&mut self) -> Answer {
        let Some(followed) = &mut self.followed else { return Ok(None) };
        let (id, notation) = (followed.follower.id, followed.notation);
        followed.flag = None;
        let state = self.searcher.visitor.work(move |app, owner| game::state(app, owner, id, notation));
        let state = state.await.inspect_err(|_| self.search = None)?;
        followed.revision = state.revision;
        followed.flag = state.time_left().map(|left| Instant::now() + left);
        self.search.take_if(|search| search.revision.is_some_and(|revision| revision < state.revision));
        Ok(Some(ServerMessage::Game(Box::new(state))))
    }

    /// Gives a sign of life, or news of what another process has done to the followed game.
    async fn check_in(&mut self) -> Answer {
        if let Some(&Followed { follower: Follower { id, .. }, revision, .. }) = self.followed.as_ref() {
            match self.stored_revision(id).await {
                Ok(stored) if stored != revision => return self.refresh().await,
                Err(failure) if failure.code != ErrorCode::NotFound => return Err(failure),
                _ => {}
            }
        }
        Ok(Some(ServerMessage::Heartbeat))
    }

    async fn stored_revision(&mut self, id: i64) -> Result<u64, Failure> {
        self.searcher.visitor.work(move |app, owner| Ok(app.library.revision(owner, id)?)).await
    }
}
