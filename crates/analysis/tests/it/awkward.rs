//! Every header value and safety level in `tests/data/awkward/expected.json`.

use serde_json::{Map, Value, json};

use super::safety_support::{SERVER, parse, verdict};

#[test]
fn awkward_mail_gives_the_expected_values() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/awkward");
    let cases: Map<String, Value> =
        serde_json::from_slice(&std::fs::read(format!("{folder}/expected.json")).unwrap()).unwrap();
    assert!(!cases.is_empty());
    for (name, fields) in cases {
        let message = parse(std::fs::read(format!("{folder}/{name}.eml")).unwrap());
        let from = message.from.as_ref();
        for (field, expected) in fields.as_object().unwrap() {
            match field.as_str() {
                "subject" => assert_eq!(&json!(message.subject), expected, "{name}"),
                "message_id" => assert_eq!(&json!(message.message_id), expected, "{name}"),
                "sender_name" => assert_eq!(&json!(from.map(|from| &from.name)), expected, "{name}"),
                "sender_domain" => assert_eq!(&json!(from.and_then(|from| from.domain.as_ref())), expected, "{name}"),
                "level" => {
                    for usual_server in [None, Some(SERVER)] {
                        let verdict = verdict(&message, usual_server);
                        assert!(expected.as_array().unwrap().contains(&json!(verdict.level)), "{name}: {verdict:?}");
                    }
                }
                // The sorter's tests hold this one.
                "category" => {}
                other => panic!("{name} expects {other}, which nothing checks"),
            }
        }
    }
}
