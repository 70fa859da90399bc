//! Files in and out, with nothing stored.

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::http::{HeaderName, HeaderValue};
use axum::response::{AppendHeaders, IntoResponse, Response};
use riverrook_app::api::{ErrorCode, Failure, GameRecord, ReadRecord, RecordFormat};
use riverrook_records::{AnyRecord, Encoding, Format, ReadOptions, Reader, Writer};
use riverrook_rules::{GameKind, Notation};
use serde::Deserialize;
use utoipa::IntoParams;

use super::Answer;
use crate::http::extract::{JsonBody, Query, Upload};
use crate::visitor::Visitor;

/// Names one thing that the format could not hold.
const LOSS: HeaderName = HeaderName::from_static("riverrook-loss");
const LISTED_REFUSALS: usize = 100;

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub(super) struct ReadQuery {
    /// Which of the file's readable games to give, from 0.
    index: Option<u64>,
    /// Used if it suits the game that the file turns out to hold.
    notation: Option<Notation>,
    /// The file's encoding, such as `gbk` or `windows-1250`. The default is a guess.
    encoding: Option<String>,
}

pub(super) fn read_options(encoding: Option<&str>) -> Result<ReadOptions, Failure> {
    let encoding = encoding.map(str::parse::<Encoding>).transpose();
    Ok(ReadOptions {
        encoding: encoding.map_err(|error| Failure::bad_request(error.to_string()))?,
        ..Default::default()
    })
}

/// Reads one game from a file or a paste, in any format and encoding.
#[utoipa::path(post, path = "/api/records/read", params(ReadQuery),
    request_body(content_type = "application/octet-stream"), responses((status = OK, body = ReadRecord)))]
pub(super) async fn read(visitor: Visitor, Query(query): Query<ReadQuery>, Upload(file): Upload) -> Answer {
    visitor
        .answer_from_records(move |app, _| {
            let (index, mut count, mut chosen) = (query.index.unwrap_or(0), 0, None);
            let mut refused = Vec::new();
            for entry in Reader::new(&file[..], read_options(query.encoding.as_deref())?) {
                let entry = entry?;
                let Some(record) = entry.record else {
                    let room = LISTED_REFUSALS - refused.len();
                    refused.extend(entry.warnings.iter().take(room).map(ToString::to_string));
                    continue;
                };
                if count == index {
                    chosen = Some((record, entry.warnings));
                }
                count += 1;
            }
            let (record, warnings) = chosen
                .ok_or_else(|| Failure::bad_request(format!("index must be below {count}, the number of games")))?;
            app.limits.check_record(&record)?;
            let notation = query.notation.filter(|&notation| notation.suits(record.kind()));
            let warnings = warnings.iter().map(ToString::to_string).collect();
            Ok(ReadRecord { record: GameRecord::new(&record, notation)?, count, warnings, refused })
        })
        .await
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub(super) struct FileQuery {
    /// The default is `pgn`. The others are for xiangqi.
    format: Option<RecordFormat>,
    notation: Option<Notation>,
}

/// Writes a game as a file. A `Riverrook-Loss` header names each thing that the format could not hold.
#[utoipa::path(post, path = "/api/records/write", params(FileQuery), request_body = GameRecord,
    responses((status = OK, content_type = "application/octet-stream")))]
pub(super) async fn write(
    visitor: Visitor,
    Query(query): Query<FileQuery>,
    JsonBody(tree): JsonBody<GameRecord>,
) -> Answer {
    Ok(visitor.work_on_records(move |_, _| query.file(&tree.into_record()?, "game")).await?)
}

impl FileQuery {
    pub(super) fn file(&self, record: &AnyRecord, name: &str) -> Result<Response, Failure> {
        let format = self.format.map_or(Format::Pgn, Format::from);
        if format != Format::Pgn && record.kind() == GameKind::Chess {
            return Err(Failure::new(ErrorCode::BadRecord, format!("{format} is a format for xiangqi only")));
        }
        let notation = riverrook_rules::Notation::choose(self.notation, record.kind());
        let mut writer = Writer::new(Vec::new(), format, Some(notation.map_err(Failure::bad_request)?));
        let losses = writer.write(record).map_err(Failure::internal)?;
        let losses = losses.iter().filter_map(|loss| {
            let ascii =
                loss.to_string().chars().take(200).map(|c| if c.is_ascii() { c } else { '?' }).collect::<String>();
            Some((LOSS, HeaderValue::try_from(ascii).ok()?))
        });
        Ok((attachment(name, format), AppendHeaders(losses), writer.finish().map_err(Failure::internal)?)
            .into_response())
    }
}

pub(super) fn attachment(name: &str, format: Format) -> [(HeaderName, String); 2] {
    let media_type = match format {
        Format::Pgn => "application/x-chess-pgn; charset=utf-8",
        Format::Dhtmlxq => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    };
    let disposition = format!("attachment; filename=\"{name}.{}\"", format.extension());
    [(CONTENT_TYPE, media_type.into()), (CONTENT_DISPOSITION, disposition)]
}
