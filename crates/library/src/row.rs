//! A record as the tables hold it. It is worked out before a transaction begins, so that others wait only for writing.

use riverrook_records::{AnyRecord, Format, Loss, Record, Unread, Writer, with_record};
use riverrook_rules::{Color, Game};
use rusqlite::{Transaction, named_params, params};

use crate::fold::fold;
use crate::positions::{Visit, visits};
use crate::{Date, GameSummary, Opening, Owner, Result};

pub(crate) struct Row {
    /// All but its `id`.
    pub summary: GameSummary,
    /// White, Black, the title, the event and the opening, as searches compare them.
    pub folded: [String; 5],
    pub pgn: String,
    pub fingerprint: i64,
    pub visits: Vec<Visit>,
    /// What PGN could not hold.
    pub losses: Vec<Loss>,
    /// Whether it was imported from PGN with tags of its own.
    pub has_tag_pairs: bool,
}

impl Row {
    pub fn new(record: &AnyRecord) -> Self {
        let mut pgn = Vec::new();
        let losses = Writer::new(&mut pgn, Format::Pgn, None).write(record).expect("a vector takes any write");
        let pgn = String::from_utf8(pgn).expect("PGN is written in UTF-8");
        let summary = with_record!(record, record => summarise(record));
        let named = summary.opening.iter().flat_map(|opening| {
            [opening.code.as_deref(), Some(&opening.name), opening.chinese.as_deref(), opening.vietnamese.as_deref()]
        });
        let tagged = ["ECO", "ECCO", "Opening", "Variation"].map(|name| record.tags().known(name));
        let opening = named.chain(tagged).flatten().collect::<Vec<_>>().join("; ");
        let [title, event] = [&summary.title, &summary.event].map(|text| text.as_deref().unwrap_or_default());
        Self {
            folded: [summary.white.as_str(), &summary.black, title, event, &opening].map(fold),
            fingerprint: fingerprint(&pgn),
            visits: visits(record),
            summary,
            pgn,
            losses,
            has_tag_pairs: false,
        }
    }

    /// Writes all but the positions, as a new game or over the game `id`, and gives the id.
    pub fn write(
        &self,
        transaction: &Transaction,
        owner: &Owner,
        id: Option<i64>,
        session: Option<&str>,
    ) -> Result<i64> {
        let GameSummary { game, white, black, result, date, event, opening, plies, final_fen, unread, title, .. } =
            &self.summary;
        let mut games = transaction.prepare_cached(
            "INSERT INTO games (id, owner, revision, changed_at, status, game, result, date, opening_folded, fingerprint)
             VALUES (:id, :owner, 0, unixepoch(), :status, :game, :result, :date, '', :fingerprint)
             ON CONFLICT (id) DO UPDATE SET
                 revision = revision + 1, changed_at = unixepoch(), status = :status, result = :result, date = :date,
                 fingerprint = :fingerprint",
        )?;
        games.execute(named_params! {
            ":id": id,
            ":owner": owner.name,
            ":status": if session.is_some() && *plies == 0 { "unstarted" } else { "listed" },
            ":game": game.name(),
            ":result": result.as_str(),
            ":date": date,
            ":fingerprint": self.fingerprint,
        })?;
        let id = id.unwrap_or_else(|| transaction.last_insert_rowid());
        self.write_folded(transaction, id)?;
        let opening = opening.as_ref();
        let mut records = transaction.prepare_cached(
            "INSERT OR REPLACE INTO records (id, white, black, event, opening_code, opening_name, opening_zh,
                                             opening_vi, plies, final_fen, session, pgn, unread, title, start_fen)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        records.execute(params![
            id,
            white,
            black,
            event,
            opening.map(|opening| &opening.code),
            opening.map(|opening| &opening.name),
            opening.map(|opening| &opening.chinese),
            opening.map(|opening| &opening.vietnamese),
            plies,
            final_fen,
            session,
            self.pgn,
            unread.first().map(|unread| serde_json::to_string(unread).expect("a fault is plain data")),
            title,
            self.summary.start_fen,
        ])?;
        Ok(id)
    }

    pub fn write_folded(&self, transaction: &Transaction, id: i64) -> Result<()> {
        let [white, black, title, event, opening] = &self.folded;
        let mut update = transaction.prepare_cached(
            "UPDATE games SET (white_folded, black_folded, title_folded, event_folded, opening_folded) = (?, ?, ?, ?, ?)
             WHERE id = ?",
        )?;
        update.execute(params![white, black, title, event, opening, id])?;
        Ok(())
    }
}

fn summarise<G: Game>(record: &Record<G>) -> GameSummary {
    let tag = |name| record.tags.known(name).map(str::to_owned);
    let player = |color| record.tags.player(color).unwrap_or_default().to_owned();
    let tagged = || Some(Opening { code: tag("ECO"), name: tag("Opening")?, chinese: None, vietnamese: None });
    let date = ["Date", "UTCDate", "EventDate"].iter().find_map(|name| Date::of_tag(record.tags.get(name)?));
    GameSummary {
        id: 0,
        game: G::KIND,
        title: ["Title", "ChapterName", "id"].into_iter().find_map(tag),
        collection: None,
        collection_id: None,
        white: player(Color::White),
        black: player(Color::Black),
        result: record.result,
        date: date.map(|date| date.to_string()),
        event: tag("Event"),
        opening: record.opening().map(Opening::from).or_else(tagged),
        plies: record.main_line().count() as u32,
        start_fen: (record.start().key() != G::start().key()).then(|| record.start().explicit_fen()),
        final_fen: record.final_position().explicit_fen(),
        played: false,
        players: None,
        accuracy: None,
        unread: Vec::from_iter(record.unread().first().map(Unread::shortened)),
    }
}

/// FNV-1a, which unlike the standard library's hasher is the same in every release.
fn fingerprint(pgn: &str) -> i64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    pgn.bytes().fold(0xcbf2_9ce4_8422_2325, step).cast_signed()
}
