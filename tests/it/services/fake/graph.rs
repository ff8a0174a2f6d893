use std::collections::BTreeSet;

use mailtag_model::Service::Microsoft;
use serde_json::{Value, json};

use super::{Asked, Folder, Mail, Reply, State, page, refusal, reply};

/// Some with names that only their well-known name explains.
const WELL_KNOWN: [(&str, &str); 7] = [
    ("inbox", "Inbox"),
    ("archive", "Archive"),
    ("sentitems", "Anfonwyd"),
    ("drafts", "Drafftiau"),
    ("junkemail", "Sothach"),
    ("deleteditems", "Trash"),
    ("outbox", "Outbox"),
];

pub fn first_folders() -> Vec<Folder> {
    WELL_KNOWN
        .map(|(known, name)| Folder { id: format!("AQMk-{known}="), name: name.into(), parent: "msgfolderroot".into() })
        .into()
}

fn folder(state: &State, folder: &Folder) -> Value {
    let children = state.folders.iter().filter(|child| child.parent == folder.id).count();
    json!({"id": folder.id, "displayName": folder.name, "childFolderCount": children})
}

fn version(state: &State, id: &str) -> String {
    format!("W/\"{}\"", state.journal.iter().rposition(|(changed, _)| changed == id).unwrap())
}

fn message(state: &State, mail: &Mail) -> Value {
    json!({
        "@odata.etag": version(state, &mail.id), "id": mail.id, "parentFolderId": mail.folder,
        "receivedDateTime": mail.arrival, "isRead": mail.read, "isDraft": false, "categories": mail.labels,
        "flag": {"flagStatus": "notFlagged"}, "webLink": format!("https://outlook.example/owa/?ItemID={}", mail.id),
    })
}

pub fn serve(state: &mut State, asked: &Asked, path: &[&str]) -> Reply {
    let not_found = refusal(Microsoft, 404, "ErrorItemNotFound");
    let is_folder = |id: &str| state.folders.iter().find(|one| one.id == id || one.id == format!("AQMk-{id}="));
    match (asked.method.as_str(), path) {
        _ if !asked.header("prefer").contains("IdType=\"ImmutableId\"") => refusal(Microsoft, 400, "notInTheReference"),
        (_, ["mailFolders", id, ..]) if *id != "msgfolderroot" && is_folder(id).is_none() => not_found,
        (_, ["messages", id, ..]) if !id.starts_with("AAk") => refusal(Microsoft, 400, "ErrorInvalidIdMalformed"),
        (_, ["messages", id, ..]) if state.find(id).is_none() => not_found,
        ("GET", ["mailFolders", id]) => reply(200, folder(state, is_folder(id).unwrap())),
        ("GET", ["mailFolders", id, "childFolders"]) => {
            let children = state.folders.iter().filter(|one| one.parent == *id).map(|one| folder(state, one));
            let number = asked.number("$skip").unwrap_or(0);
            let (value, more) = page(&Vec::from_iter(children), number);
            let next = format!("{}{}?$skip={}", state.url, asked.path, number + 1);
            reply(200, if more { json!({"value": value, "@odata.nextLink": next}) } else { json!({"value": value}) })
        }
        ("POST", ["mailFolders", id, "childFolders"]) => {
            state.add_folder(id, asked.body["displayName"].as_str().unwrap());
            reply(201, folder(state, state.folders.last().unwrap()))
        }
        ("GET", ["mailFolders", id, "messages", "delta"]) => delta(state, asked, id),
        ("GET", ["messages", id]) => reply(200, message(state, state.find(id).unwrap())),
        ("GET", ["messages", id, "$value"]) => {
            let mail = state.find(id).unwrap();
            let keywords = Vec::from_iter(mail.labels.iter().cloned()).join(",\r\n ");
            let header = if keywords.is_empty() { keywords } else { format!("Keywords: {keywords}\r\n") };
            reply(200, json!(header + str::from_utf8(&mail.bytes).unwrap()))
        }
        ("PATCH", ["messages", id]) if asked.header("if-match") != version(state, id) => {
            refusal(Microsoft, 412, "ErrorIrresolvableConflict")
        }
        ("PATCH", ["messages", id]) => {
            state.change(id, |mail| mail.labels = serde_json::from_value(asked.body["categories"].clone()).unwrap());
            reply(200, message(state, state.find(id).unwrap()))
        }
        ("POST", ["messages", id, "move"]) => {
            let Some(target) = is_folder(asked.body["destinationId"].as_str().unwrap()).cloned() else {
                return not_found;
            };
            state.change(id, |mail| mail.folder = target.id);
            reply(201, message(state, state.find(id).unwrap()))
        }
        _ => refusal(Microsoft, 400, "notInTheReference"),
    }
}

/// A round is in no useful order, and of an email that was marked read it tells only that.
fn delta(state: &State, asked: &Asked, folder: &str) -> Reply {
    let (since, until, number): (Option<usize>, usize, usize) = match asked.query.get("$skiptoken") {
        Some(token) => {
            let parts = Vec::from_iter(token.split('.').map(|part| part.parse().ok()));
            (parts[0], parts[1].unwrap(), parts[2].unwrap())
        }
        None => (asked.number("$deltatoken"), state.journal.len(), 0),
    };
    if since.is_some_and(|since| since < state.forgotten) {
        return refusal(Microsoft, 410, "SyncStateNotFound");
    }
    let changes = &state.journal[since.unwrap_or(0)..until];
    let item = |id: &String| match state.find(id).filter(|mail| mail.folder == folder) {
        Some(mail) if mail.read && since.is_some() => Some(json!({"id": id, "isRead": true})),
        Some(mail) => Some(message(state, mail)),
        None => (since.is_some() && changes.contains(&(id.clone(), Some(folder.into()))))
            .then(|| json!({"id": id, "@removed": {"reason": "deleted"}})),
    };
    let ids = BTreeSet::from_iter(changes.iter().map(|(id, _)| id));
    let (value, more) = page(&Vec::from_iter(ids.into_iter().filter_map(item)), number);
    let (link, since) =
        (format!("{}{}", state.url, asked.path), since.map_or(String::new(), |since| since.to_string()));
    reply(
        200,
        match more {
            true => {
                json!({"value": value, "@odata.nextLink": format!("{link}?$skiptoken={since}.{until}.{}", number + 1)})
            }
            false => json!({"value": value, "@odata.deltaLink": format!("{link}?$deltatoken={until}")}),
        },
    )
}
